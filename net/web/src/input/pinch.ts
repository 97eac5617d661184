/** Reports by what factor two fingers on an element move apart. */
export class Pinch {
  private readonly fingers = new Map<number, { x: number; y: number }>();

  constructor(element: HTMLElement, onSpread: (factor: number) => void) {
    const note = ({ pointerId, clientX: x, clientY: y }: PointerEvent) => this.fingers.set(pointerId, { x, y });
    element.addEventListener("pointerdown", (event) => event.pointerType === "touch" && note(event));
    element.addEventListener("pointermove", (event) => {
      if (!this.fingers.has(event.pointerId)) return;
      const before = this.gap();
      note(event);
      if (before > 0 && this.gap() > 0) onSpread(this.gap() / before);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      element.addEventListener(type, ({ pointerId }) => this.fingers.delete(pointerId));
    }
  }

  get active(): boolean {
    return this.fingers.size > 1;
  }

  private gap(): number {
    const [first, second] = this.fingers.values();
    return second ? Math.hypot(first.x - second.x, first.y - second.y) : 0;
  }
}
