/** Each choice has an entry of its own, so that one tab cannot undo another's. */
const PREFIX = "morula.preference.";
/** The first release kept all choices in this one entry. They hold until they are chosen anew. */
const FIRST_RELEASE = "morula.preferences.1";

type Value = string | boolean | number;

/** The player's choices, kept in the browser. Where storage is blocked or damaged they last for the visit. */
export class Preferences {
  private readonly cache = new Map<string, unknown>();

  constructor(private readonly storage: () => Pick<Storage, "getItem" | "setItem">) {}

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  text(key: string, fallback = ""): string {
    const value = this.get(key);
    return typeof value === "string" ? value : fallback;
  }

  flag(key: string, fallback = false): boolean {
    const value = this.get(key);
    return typeof value === "boolean" ? value : fallback;
  }

  number(key: string, fallback = 0): number {
    const value = this.get(key);
    return typeof value === "number" ? value : fallback;
  }

  /** Setting undefined goes back to the default. */
  set(key: string, value: Value | undefined): void {
    this.cache.set(key, value);
    try {
      this.storage().setItem(PREFIX + key, JSON.stringify(value ?? null));
    } catch {
      // The choice still holds until the page closes.
    }
  }

  /** Takes in what another tab has chosen. */
  refresh(): void {
    this.cache.clear();
  }

  private get(key: string): unknown {
    if (!this.cache.has(key)) this.cache.set(key, this.read(key) ?? undefined);
    return this.cache.get(key);
  }

  private read(key: string): unknown {
    try {
      const stored = this.storage().getItem(PREFIX + key);
      return stored === null ? JSON.parse(this.storage().getItem(FIRST_RELEASE) ?? "{}")[key] : JSON.parse(stored);
    } catch {
      return undefined;
    }
  }
}
