const KEY = "morula.party";
/** No two of these look alike. */
const LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const LENGTH = 8;

/** Returns the code in what a player typed or pasted, which may be a whole link, or nothing if there is none. */
export function parsePartyCode(typed: string): string {
  const code = typed
    .replace(/^.*party=/, "")
    .replace(/[\s-]/g, "")
    .toUpperCase();
  return /^[A-Z0-9]{4,16}$/.test(code) ? code : "";
}

export function newPartyCode(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(LENGTH)), (n) => LETTERS[n % LETTERS.length]).join("");
}

/** The party that this tab is in. Whoever brings the same code is in it, so no server keeps a list. */
export class PartyCode {
  readonly onChange = new Set<() => void>();
  private value = "";

  constructor() {
    try {
      this.value = parsePartyCode(sessionStorage.getItem(KEY) ?? "");
    } catch {
      // With no storage, a party lasts until the page closes.
    }
  }

  get code(): string {
    return this.value;
  }

  set code(code: string) {
    if (code === this.value) return;
    this.value = code;
    try {
      sessionStorage.setItem(KEY, code);
    } catch {
      // As above.
    }
    for (const listener of this.onChange) listener();
  }

  get link(): string {
    return `${location.origin}${location.pathname}#party=${this.value}`;
  }
}
