// The keys that the Go kit's controls expect.
import type { Catalogues, Key } from "morula";

/** The bits of an input's held. */
export const Held = { up: 1, down: 2, left: 4, right: 8, fire: 16, boost: 32 } as const;
/** The fire key sends this as well, so that a tap between two inputs is not lost. */
export const ACTION_FIRE = 16;

/** Returns -1, 0 or 1 for a pair of opposite keys. */
export function axis(held: number, less: number, more: number): number {
  return (held & more ? 1 : 0) - (held & less ? 1 : 0);
}

/** Makes a key that fires while it is held, with a button on touch screens. */
export function fireKey(code: string): Key {
  return { codes: [code], held: Held.fire, action: ACTION_FIRE, touch: true };
}

/** The four directions, on both W, A, S, D and the arrows. Menus show those of the set that is asked for. */
export function directionKeys(shown: "letters" | "arrows"): Record<"up" | "left" | "down" | "right", Key> {
  const key = (held: number, ...codes: string[]) => ({ held, codes: shown === "letters" ? codes : codes.reverse() });
  return {
    up: key(Held.up, "KeyW", "ArrowUp"),
    left: key(Held.left, "KeyA", "ArrowLeft"),
    down: key(Held.down, "KeyS", "ArrowDown"),
    right: key(Held.right, "KeyD", "ArrowRight"),
  };
}

/** A game's stick, for the keys of directionKeys. */
export const STICK = { up: "up", down: "down", left: "left", right: "right" };

/** All but English are model-translated. */
const KEY_NAMES: Record<string, string[]> = {
  en: ["Up", "Down", "Left", "Right", "Fire"],
  de: ["Hoch", "Runter", "Links", "Rechts", "Feuer"],
  es: ["Arriba", "Abajo", "Izquierda", "Derecha", "Disparar"],
  pt: ["Cima", "Baixo", "Esquerda", "Direita", "Atirar"],
  zh: ["上", "下", "左", "右", "开火"],
};

/** Adds the names of the keys up, down, left, right and fire to a game's catalogues, where it has none of its own. */
export function withKeyNames(catalogues: Catalogues): Catalogues {
  for (const [language, catalogue] of Object.entries(catalogues)) {
    for (const [i, key] of [...Object.keys(STICK), "fire"].entries())
      catalogue[`key.${key}`] ??= (KEY_NAMES[language] ?? KEY_NAMES.en)[i];
  }
  return catalogues;
}
