import type { Camera } from "../draw/camera.ts";
import type { Key, Pointer } from "../game.ts";
import type { Mirror } from "../netcode/index.ts";
import type { Bindings } from "./bindings.ts";

const LEAST_MAGNIFICATION = 0.5;
const MOST_MAGNIFICATION = 3;
const WHEEL_STEP = 1.12;

/** Turns the keyboard and mouse into a pointer, held keys and presses. A touch screen feeds the same. */
export class Controls implements Pointer {
  /** The bits of the keys that are down. */
  held = 0;
  angle = 0;
  /** The pointer's distance from the middle of the screen, in CSS pixels. */
  private offsetX = 0;
  private offsetY = 0;
  /** The key that each code or finger holds. */
  private readonly holders = new Map<string, Key>();

  constructor(
    readonly bindings: Bindings,
    private readonly camera: Camera,
    private readonly mirror: Mirror,
    private readonly onPress: (name: string, key: Key) => void,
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
    addEventListener("mouseup", (event) => this.release(`Mouse${event.button}`), options);
    addEventListener("blur", () => this.release(...this.holders.keys()), options);
    addEventListener("pointermove", (event) => this.onPointerMove(event), options);
    surface.addEventListener("mousedown", (event) => this.pressCode(`Mouse${event.button}`), options);
    surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    surface.addEventListener("wheel", (event) => this.onWheel(event), options);
  }

  /** Says whether there is a use for a key just now. */
  offers(name: string): boolean {
    return this.bindings.keys[name].when?.(this.mirror.settings, this.mirror) ?? true;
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
    this.onPress(name, key);
  }

  release(...holders: string[]): void {
    for (const holder of holders) this.holders.delete(holder);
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

  private onPointerMove(event: PointerEvent): void {
    if (event.pointerType !== "touch") this.point(event.clientX - innerWidth / 2, event.clientY - innerHeight / 2);
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad sends many small turns where a wheel sends one of about 100.
    const turn = Math.max(-1, Math.min(event.deltaMode === 0 ? event.deltaY / 100 : event.deltaY, 1));
    const wanted = this.camera.magnification * WHEEL_STEP ** -turn;
    this.camera.magnification = Math.max(LEAST_MAGNIFICATION, Math.min(wanted, MOST_MAGNIFICATION));
  }
}
