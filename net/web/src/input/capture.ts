import { canBind } from "./bindings.ts";

/**
 * Waits for a key, or for a mouse button on the pad, and keeps it from doing what it usually would. Escape, a tap, or
 * a click anywhere else gives undefined.
 */
export function captureCode(pad: HTMLElement, onRefused: () => void): Promise<string | undefined> {
  return new Promise((resolve) => {
    const done = new AbortController();
    const options = { capture: true, signal: done.signal };
    const swallow = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    const finish = (code?: string) => {
      done.abort();
      resolve(code);
    };
    let pressed = "";
    let mouseOnPad = false;
    const onKeyDown = (event: KeyboardEvent) => {
      swallow(event);
      if (event.code !== "Escape" && !canBind(event.code)) onRefused();
      else if (!event.repeat) pressed = event.code;
    };
    // A press is taken at its end, or else its release would click the row again.
    const onKeyUp = (event: KeyboardEvent) => {
      if (event.code !== pressed) return;
      swallow(event);
      finish(pressed === "Escape" ? undefined : pressed);
    };
    const onPointerDown = ({ target, pointerType }: PointerEvent) => {
      if (!(target instanceof Node && pad.contains(target))) finish();
      mouseOnPad = pointerType === "mouse";
    };
    const onClick = (event: MouseEvent) => {
      swallow(event);
      finish(mouseOnPad ? `Mouse${event.button}` : undefined);
    };
    addEventListener("keydown", onKeyDown, options);
    addEventListener("keyup", onKeyUp, options);
    addEventListener("pointerdown", onPointerDown, options);
    for (const type of ["contextmenu", "mouseup"]) addEventListener(type, swallow, options);
    for (const type of ["click", "auxclick"] as const) addEventListener(type, onClick, options);
  });
}
