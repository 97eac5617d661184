import { button } from "./dom.ts";

/** Strokes on a grid of 24. */
const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  chat: "M5 5h14a1 1 0 011 1v9a1 1 0 01-1 1h-8l-4 4v-4H5a1 1 0 01-1-1V6a1 1 0 011-1z",
  options: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 100 6 3 3 0 000-6zM9 14a3 3 0 100 6 3 3 0 000-6z",
  replay: "M5 5h14a1 1 0 011 1v12a1 1 0 01-1 1H5a1 1 0 01-1-1V6a1 1 0 011-1zM10.5 9.5v5l4-2.5z",
  trophy: "M8 4h8v6a4 4 0 01-8 0zM8 6H4.5c0 3 1 5 3.5 5M16 6h3.5c0 3-1 5-3.5 5M12 14v5M8.5 20h7",
  previous: "M14 6l-6 6 6 6",
  next: "M10 6l6 6-6 6",
};

const SVG = "http://www.w3.org/2000/svg";

/** Makes a button that shows an icon, and tells its label to screen readers and on hovering. */
export function iconButton(name: keyof typeof PATHS, label: string, onclick: () => void): HTMLButtonElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return Object.assign(button(`icon.${name}`, onclick, svg), { title: label, ariaLabel: label });
}
