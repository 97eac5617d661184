import { button } from "./dom.ts";

/** Strokes on a grid of 24. */
const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  chat: "M5 5h14a1 1 0 011 1v9a1 1 0 01-1 1h-8l-4 4v-4H5a1 1 0 01-1-1V6a1 1 0 011-1z",
  options: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 100 6 3 3 0 000-6zM9 14a3 3 0 100 6 3 3 0 000-6z",
  replay: "M5 5h14a1 1 0 011 1v12a1 1 0 01-1 1H5a1 1 0 01-1-1V6a1 1 0 011-1zM10.5 9.5v5l4-2.5z",
  trophy: "M8 4h8v6a4 4 0 01-8 0zM8 6H4.5c0 3 1 5 3.5 5M16 6h3.5c0 3-1 5-3.5 5M12 14v5M8.5 20h7",
  people:
    "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM3 20c0-3 2.5-5 6-5s6 2 6 5M16 5.5a3.2 3.2 0 010 6M18 15.5c2 .7 3 2.3 3 4.5",
  link: "M10 14l4-4M11 7l1.5-1.5a4 4 0 016 6L17 13M13 17l-1.5 1.5a4 4 0 01-6-6L7 11",
  roam: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  more: "M5 12h.5M12 12h.5M19 12h.5",
  previous: "M14 6l-6 6 6 6",
  next: "M10 6l6 6-6 6",
};

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: keyof typeof PATHS): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/** Makes a button that shows an icon, and tells its label to screen readers and on hovering. */
export function iconButton(name: keyof typeof PATHS, label: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(button(`icon.${name}`, onclick, icon(name)), { title: label, ariaLabel: label });
}
