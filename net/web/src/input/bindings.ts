import type { Key } from "../game.ts";
import type { Preferences } from "../shell/preferences.ts";
import type { Translate } from "../text/translate.ts";

/** The keys that every game has. Escape always opens the menu. */
export const SHARED_KEYS: Record<string, Key> = {
  chat: { codes: ["Enter"] },
  saveReplay: { codes: ["KeyG"] },
  overlay: { codes: ["KeyI"] },
  mute: { codes: ["KeyM"] },
};

/** These belong to the browser and the system: Ctrl and W, held together in play, would close the tab. */
export function canBind(code: string): boolean {
  return code !== "" && !/^(Control|Alt|Meta|OS|Fn|Escape|Unidentified)/.test(code);
}

/** Which keys and mouse buttons do what in one game. */
export class Bindings {
  readonly keys: Record<string, Key>;

  constructor(
    private readonly preferences: Preferences,
    private readonly game: { name: string; keys: Record<string, Key> },
  ) {
    this.keys = { ...game.keys, ...SHARED_KEYS };
  }

  codes(name: string): string[] {
    return this.preferences.text(this.entry(name), this.keys[name].codes.join(" ")).split(" ").filter(Boolean);
  }

  /** Returns the name of the key that a code is bound to. */
  find(code: string): string | undefined {
    const names = Object.keys(this.keys).filter((name) => this.codes(name).includes(code));
    // What the player has chosen wins over a default that a later release added.
    return names.find((name) => this.preferences.has(this.entry(name))) ?? names.at(0);
  }

  /** Binds a key to one code. Another key that this leaves with no code gets this one's old codes. */
  bind(name: string, code: string): void {
    const other = this.find(code);
    if (other !== undefined && other !== name) {
      const rest = this.codes(other).filter((each) => each !== code);
      this.preferences.set(this.entry(other), (rest.length > 0 ? rest : this.codes(name)).join(" "));
    }
    this.preferences.set(this.entry(name), code);
  }

  reset(): void {
    for (const name of Object.keys(this.keys)) this.preferences.set(this.entry(name), undefined);
  }

  private entry(name: string): string {
    return `${this.game.name}.key.${name}`;
  }
}

const SYMBOLS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

/** Writes a code as it would be on a key cap. */
export function keyLabel(code: string, t: Translate): string {
  if (code === "Space") return t("spaceKey");
  if (code.startsWith("Mouse")) return t("mouseButton", { number: Number(code.slice("Mouse".length)) + 1 });
  return SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, "");
}
