import { type Child, el, refill } from "../shell/dom.ts";

/** How long rows stay in place after a touch, since a finger does not hover. */
const TOUCH_HOLD_MS = 4000;

/**
 * A list in which each row belongs to one item for as long as it is shown. While it is pointed at, has the keyboard's
 * focus or has just been touched, no row moves: contents stay fresh, a row whose item has gone is dimmed, and new
 * ones go to the end.
 */
export class StableList<Item> {
  readonly element: HTMLElement;
  private readonly rows = new Map<string, { element: HTMLElement; item: Item }>();
  private pointedAt = false;
  private touchedAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    className: string,
    private readonly keyOf: (item: Item) => string,
    private readonly render: (item: Item, gone: boolean) => Child[],
  ) {
    const track = (inside: boolean) => (event: PointerEvent) => {
      if (event.pointerType === "touch") this.touchedAtMs = performance.now();
      else this.pointedAt = inside;
    };
    this.element = el(`ul.${className}`, { onpointerenter: track(true), onpointerleave: track(false) });
  }

  get size(): number {
    return this.rows.size;
  }

  /** Shows these items. With reorder, as after a search, rows move even if they are being held. */
  update(items: Item[], reorder = false): void {
    const held = !reorder && this.isHeld();
    const fresh = new Map(items.map((item) => [this.keyOf(item), item]));
    for (const [key, item] of fresh) {
      this.rows.set(key, { element: this.rows.get(key)?.element ?? this.element.appendChild(el("li")), item });
    }
    for (const [key, { element, item }] of this.rows) {
      const gone = !fresh.has(key);
      if (gone && !held) {
        element.remove();
        this.rows.delete(key);
      } else {
        element.classList.toggle("gone", gone);
        refill(element, ...this.render(item, gone));
      }
    }
    if (held) return;
    [...fresh.keys()].forEach((key, index) => {
      const row = this.rows.get(key)?.element;
      const inPlace = this.element.children[index];
      if (row && row !== inPlace) this.element.insertBefore(row, inPlace);
    });
  }

  private isHeld(): boolean {
    const touched = performance.now() - this.touchedAtMs < TOUCH_HOLD_MS;
    return this.pointedAt || touched || this.element.querySelector(":focus-visible") !== null;
  }
}
