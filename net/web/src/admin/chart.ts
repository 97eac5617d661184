import type { Second } from "./api.ts";

const HEIGHT = 100;

export const meanMs = ({ totalMs = 0, ticks = 0 }: Second) => totalMs / Math.max(ticks, 1);

export function sum(seconds: Second[]): Required<Second> {
  const total = { ticks: 0, late: 0, totalMs: 0, worstMs: 0 };
  for (const { ticks = 0, late = 0, totalMs = 0, worstMs = 0 } of seconds) {
    total.ticks += ticks;
    total.late += late;
    total.totalMs += totalMs;
    total.worstMs = Math.max(total.worstMs, worstMs);
  }
  return total;
}

/** Returns the least of 1, 2, 5, 10, 20… that holds a value. */
export function roundTop(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10);
}

function shape(tag: string, attributes: Record<string, string>, ...children: Node[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Draws each second's worst tick as an area, its mean as a line, and a bar where a tick was late. */
export function chart(seconds: Second[], topMs: number, label: string): Element {
  const width = seconds.length - 1;
  const points = (value: (second: Second) => number) =>
    seconds.map((second, x) => `${x},${(HEIGHT * (1 - value(second) / topMs)).toFixed(1)}`).join(" ");
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    shape("path", { class: "grid", d: `M0 0H${width}M0 ${HEIGHT / 2}H${width}` }),
    shape("path", { class: "late", d: seconds.map(({ late }, x) => (late ? `M${x} 0V${HEIGHT}` : "")).join("") }),
    shape("polygon", { class: "worst", points: `0,${HEIGHT} ${points((s) => s.worstMs ?? 0)} ${width},${HEIGHT}` }),
    shape("polyline", { class: "mean", points: points(meanMs) }),
  );
}
