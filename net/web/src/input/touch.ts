import type { LoadedGame } from "../shell/app.ts";
import { el, styled } from "../shell/dom.ts";
import type { GameScreen } from "../shell/screen.ts";
import type { Controls } from "./controls.ts";
import { Pinch } from "./pinch.ts";

/** How far a stick travels, in CSS pixels. */
const STICK_PX = 48;
/** A stick that holds keys does so beyond this part of its travel. */
const KEY_THRESHOLD = 0.4;
const FULL_LEAN = 0.95;
/** After a button is let go with no stick held, the aim stays for this long, so that queued presses follow it too. */
const AIM_HOLD_MS = 250;

/** Makes the buttons of a touch screen, and sticks that appear wherever a finger lands on the surface. */
export function touchControls(game: LoadedGame, controls: Controls, { surface, onStatus }: GameScreen): HTMLElement {
  const names = Object.keys(game.keys).filter((name) => game.keys[name].touch);
  let aiming = false;
  let letGo: ReturnType<typeof setTimeout> | undefined;
  /** With the stick let go the pointer rests on the player, and a split would fly anywhere. */
  const holdHeading = () => {
    clearTimeout(letGo);
    if (!aiming) controls.point(Math.cos(controls.angle) * reachPx(), Math.sin(controls.angle) * reachPx());
  };
  const buttons = names.map((name) => {
    const button = el("button", { type: "button", tabIndex: -1 }, game.t(`key.${name}`));
    const holder = `button.${name}`;
    button.onpointerdown = () => {
      holdHeading();
      controls.press(holder, name);
    };
    button.onpointerup =
      button.onpointercancel =
      button.onpointerleave =
        () => {
          controls.release(holder);
          clearTimeout(letGo);
          letGo = setTimeout(() => aiming || controls.point(0, 0), AIM_HOLD_MS);
        };
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  });

  const aim = (x: number, y: number) => {
    aiming = x !== 0 || y !== 0;
    controls.point(x * reachPx(), y * reachPx());
    if (game.aimStick && Math.hypot(x, y) > FULL_LEAN) controls.press("stick.aim", game.aimStick);
    else controls.release("stick.aim");
  };
  const drive = (x: number, y: number) => {
    const leans = { up: -y, down: y, left: -x, right: x };
    for (const [way, name] of Object.entries(game.stick ?? {})) {
      if (leans[way as keyof typeof leans] > KEY_THRESHOLD) controls.press(`stick.${way}`, name);
      else controls.release(`stick.${way}`);
    }
  };
  // A game with two sticks needs both thumbs, and sets its own zoom.
  const pinch = game.stick ? undefined : new Pinch(surface, (factor) => controls.magnify(factor));
  surface.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "touch") return;
    event.preventDefault(); // Or the browser would add a mouse click.
    if (pinch?.active) return;
    const lean = game.stick && event.clientX < innerWidth / 2 ? drive : aim;
    // During a pinch the player keeps their course.
    trackStick(surface, event, (x, y) => (!pinch?.active || (x === 0 && y === 0)) && lean(x, y));
  });
  const panel = el("div.touch-buttons");
  onStatus.add(() => {
    const offered = buttons.filter((_, index) => controls.offers(names[index]));
    const same = offered.length === panel.childElementCount && offered.every((each) => each.parentNode === panel);
    if (!same) panel.replaceChildren(...offered);
  });
  return panel;
}

function reachPx(): number {
  return Math.min(innerWidth, innerHeight) / 2;
}

/** Follows one finger, and reports its lean on each axis from -1 to 1, ending with 0. */
function trackStick(surface: HTMLElement, start: PointerEvent, lean: (x: number, y: number) => void): void {
  const stick = surface.appendChild(el("div.stick"));
  styled(styled(stick, "x", `${start.clientX}px`), "y", `${start.clientY}px`);
  const lifted = new AbortController();
  const follow = (event: PointerEvent) => {
    if (event.pointerId !== start.pointerId) return;
    if (event.type !== "pointermove") {
      lifted.abort();
      stick.remove();
      lean(0, 0);
      return;
    }
    const dx = event.clientX - start.clientX;
    const dy = event.clientY - start.clientY;
    const reachPx = Math.max(Math.hypot(dx, dy), STICK_PX);
    styled(styled(stick, "lean-x", dx / reachPx), "lean-y", dy / reachPx);
    lean(dx / reachPx, dy / reachPx);
  };
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, follow, { signal: lifted.signal });
  }
}
