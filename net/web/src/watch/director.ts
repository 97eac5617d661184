import type { Camera } from "../draw/camera.ts";
import { clamp } from "../netcode/maths.ts";
import type { Feed } from "./feed.ts";

/** How much more than the screen is asked for, so that a moving camera does not outrun what it has been sent. */
const VIEW_MARGIN = 1.3;
const MAX_ZOOM = 8;
/** At the least zoom, the map takes this part of the screen. */
const MIN_MAP_SHARE = 0.8;
const ZOOM_PER_WHEEL_PX = 0.0015;
const KEY_ZOOM = 1.25;
const KEY_PX_PER_MS = 0.8;
/** A press that moves less than this is no drag. */
const DRAG_PX = 6;
const PAN_KEYS: Record<string, [number, number]> = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };

/** The viewer's hold on the camera. Until they drag or zoom, the game places it as it would for the followed player. */
export class Director {
  /** A player, or 0 for the leader. */
  private followed = 0;
  /** Set while the camera roams. */
  private place: { x: number; y: number } | undefined;
  private readonly pointers = new Map<number, { x: number; y: number }>();
  private readonly keys = new Set<string>();
  private lastMs = 0;

  constructor(
    private readonly camera: Camera,
    private readonly feed: Feed,
    surface: HTMLElement,
  ) {
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    };
    surface.onpointermove = (event) => this.onPointerMove(event);
    surface.onpointerup = surface.onpointercancel = (event) => this.pointers.delete(event.pointerId);
    surface.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PX), event.clientX, event.clientY);
    };
  }

  /** The player who is followed, 0 for the leader, or undefined while the camera roams. */
  get target(): number | undefined {
    return this.place ? undefined : this.followed;
  }

  follow(player: number): void {
    this.followed = player;
    this.place = undefined;
    this.camera.holdsPlace = this.camera.holdsZoom = false;
    this.camera.reset();
  }

  roam(): { x: number; y: number } {
    this.camera.holdsPlace = this.camera.holdsZoom = true;
    this.place ??= { x: this.camera.x, y: this.camera.y };
    return this.place;
  }

  onKey(event: KeyboardEvent): void {
    if (event.type === "keyup") this.keys.delete(event.code);
    else if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    else if (event.code in PAN_KEYS) this.keys.add(event.code);
    else if (event.key === "+" || event.key === "=") this.zoomBy(KEY_ZOOM);
    else if (event.key === "-") this.zoomBy(1 / KEY_ZOOM);
  }

  /** Call it before each frame. It places a roaming camera, and tells the feed what to ask for. */
  update(nowMs: number): void {
    const { camera, feed } = this;
    const stepPx = Math.min(nowMs - this.lastMs, 100) * KEY_PX_PER_MS;
    this.lastMs = nowMs;
    if (!document.hasFocus()) this.keys.clear();
    for (const key of this.keys) this.panBy(PAN_KEYS[key][0] * stepPx, PAN_KEYS[key][1] * stepPx);
    const { place } = this;
    const reach = VIEW_MARGIN / 2 / camera.zoom;
    if (place) [camera.x, camera.y] = [place.x, place.y];
    feed.mirror.player = place ? 0 : feed.shown;
    feed.shot = {
      follow: this.target ?? 0,
      centre: place && [place.x, place.y],
      half: camera.holdsZoom ? [camera.width * reach, camera.height * reach] : undefined,
    };
  }

  private onPointerMove({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const last = this.pointers.get(pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) {
      const spread = (from: { x: number; y: number }) => Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1);
      this.zoomBy(spread({ x, y }) / spread(last), other.x, other.y);
    } else if (this.place || Math.hypot(x - last.x, y - last.y) > DRAG_PX) {
      this.panBy(last.x - x, last.y - y);
    } else {
      return;
    }
    this.pointers.set(pointerId, { x, y });
  }

  private panBy(xPx: number, yPx: number): void {
    const { halfWidth = 0, halfHeight = 0 } = this.feed.mirror.spec ?? {};
    const place = this.roam();
    place.x = clamp(place.x + xPx / this.camera.zoom, -halfWidth, halfWidth);
    place.y = clamp(place.y + yPx / this.camera.zoom, -halfHeight, halfHeight);
  }

  /** A roaming camera keeps the given point of the screen still. A following one goes on following. */
  private zoomBy(factor: number, xPx = this.camera.width / 2, yPx = this.camera.height / 2): void {
    const { camera } = this;
    const { halfWidth = 1, halfHeight = 1 } = this.feed.mirror.spec ?? {};
    const minZoom = (MIN_MAP_SHARE * Math.min(camera.width / halfWidth, camera.height / halfHeight)) / 2;
    const before = camera.zoom;
    camera.holdsZoom = true;
    camera.zoom = clamp(before * factor, minZoom, MAX_ZOOM);
    const shift = camera.zoom / before - 1;
    if (this.place) this.panBy((xPx - camera.width / 2) * shift, (yPx - camera.height / 2) * shift);
  }
}
