import type { Camera } from "../draw/camera.ts";
import type { Key, Pointer } from "../game.ts";
import type { Mirror } from "../netcode/index.ts";
import type { Bindings } from "./bindings.ts";

const MIN_MAGNIFICATION = 0.5;
const MAX_MAGNIFICATION = 3;
const WHEEL_STEP = 1.12;
/** How long a guarded key must be held. */
const GUARD_MS = 700;

export interface KeyListener {
  press(name: string, key: Key): void;
  /** A guarded key has gone down, and must be held. */
  guard(name: string): void;
}

/** Turns the keyboard and mouse into a pointer, held keys and presses. A touch screen feeds the same. */
export class Controls implements Pointer {
  /** The bits of the keys that are down. */
  held = 0;
  angle = 0;
  /** The pointer's distance from the middle of the screen, in CSS pixels. */
  offsetX = 0;
  offsetY = 0;
  /** False while the mouse is over a button or a board. */
  overWorld = true;
  private readonly guards = new Map<string, ReturnType<typeof setTimeout>>();
  /** The key that each code or finger holds. */
  private readonly holders = new Map<string, Key>();

  constructor(
    readonly bindings: Bindings,
    private readonly camera: Camera,
    private readonly mirror: Mirror,
    private readonly listener: KeyListener,
  ) {}

  get x(): number {
    return this.camera.x + this.offsetX / this.camera.zoom;
  }

  get y(): number {
    return this.camera.y + this.offsetY / this.camera.zoom;
  }

  /** Listens until the signal aborts. Mouse buttons and the wheel count only over the surface. */
  listen(surface: HTMLElement, signal: AbortSignal): void {
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.onKeyDown(event), options);
    addEventListener("keyup", (event) => this.release(event.code), options);
    addEventListener("mouseup", (event) => this.onMouseUp(event), options);
    addEventListener("blur", () => this.release(...this.holders.keys()), options);
    addEventListener("pointermove", (event) => this.onPointerMove(event, surface), options);
    signal.addEventListener("abort", () => this.release(...this.holders.keys()));
    surface.addEventListener("mousedown", (event) => this.onMouseDown(event), options);
    surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    surface.addEventListener("wheel", (event) => this.onWheel(event), options);
  }

  /** Says whether there is a use for a key just now. */
  offers(name: string): boolean {
    return this.bindings.keys[name].when?.(this.mirror.settings, this.mirror.forGame) ?? true;
  }

  point(offsetX: number, offsetY: number): void {
    this.offsetX = offsetX;
    this.offsetY = offsetY;
    if (offsetX !== 0 || offsetY !== 0) this.angle = Math.atan2(offsetY, offsetX);
  }

  /** Presses a key, and holds it until its holder is released. */
  press(holder: string, name: string): void {
    if (this.holders.has(holder) || !this.offers(name)) return;
    const key = this.bindings.keys[name];
    this.holders.set(holder, key);
    this.held |= key.held ?? 0;
    if (key.guarded?.(this.mirror.settings, this.mirror.forGame)) {
      this.listener.guard(name);
      this.guards.set(
        holder,
        setTimeout(() => this.listener.press(name, key), GUARD_MS),
      );
    } else {
      this.listener.press(name, key);
    }
  }

  /** Brings the camera closer by a factor, or further away. */
  magnify(factor: number): void {
    const wanted = this.camera.magnification * factor;
    this.camera.magnification = Math.max(MIN_MAGNIFICATION, Math.min(wanted, MAX_MAGNIFICATION));
  }

  release(...holders: string[]): void {
    for (const holder of holders) {
      this.holders.delete(holder);
      clearTimeout(this.guards.get(holder));
    }
    this.held = 0;
    for (const key of this.holders.values()) this.held |= key.held ?? 0;
  }

  private pressCode(code: string): boolean {
    const name = this.bindings.find(code);
    if (name !== undefined) this.press(code, name);
    return name !== undefined;
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Keys are left to a field that is being typed in, and to a menu that is open.
    if (event.target instanceof Element && event.target.closest("input:not([type=checkbox]), select")) return;
    if (document.querySelector("dialog")) return;
    // A death is the moment most worth saving.
    if (document.querySelector(".centre:not([hidden])") && this.bindings.find(event.code) !== "saveReplay") return;
    if (this.pressCode(event.code)) event.preventDefault();
  }

  private onMouseDown(event: MouseEvent): void {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    // Or the browser would take the focus from a chat that the button has just opened, or start to scroll.
    if (this.pressCode(`Mouse${event.button}`)) event.preventDefault();
  }

  private onMouseUp(event: MouseEvent): void {
    const code = `Mouse${event.button}`;
    // The side buttons would otherwise go back or forward, out of the game.
    if (event.button > 2 && this.bindings.find(code) !== undefined) event.preventDefault();
    this.release(code);
  }

  private onPointerMove(event: PointerEvent, surface: HTMLElement): void {
    this.overWorld = event.pointerType === "touch" || event.target === surface;
    if (event.pointerType !== "touch") this.point(event.clientX - innerWidth / 2, event.clientY - innerHeight / 2);
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad sends many small steps where a wheel sends one of about 100.
    const notches = Math.max(-1, Math.min(event.deltaMode === 0 ? event.deltaY / 100 : event.deltaY, 1));
    this.magnify(WHEEL_STEP ** -notches);
  }
}
