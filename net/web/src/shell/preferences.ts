const STORAGE_KEY = "morula.preferences.1";

type Value = string | boolean;

/** The player's choices, kept in the browser. Where storage is blocked or damaged they last for the visit. */
export class Preferences {
  private readonly values = new Map<string, unknown>();

  constructor(private readonly storage: () => Pick<Storage, "getItem" | "setItem">) {
    try {
      for (const [key, value] of Object.entries(JSON.parse(storage().getItem(STORAGE_KEY) ?? "{}"))) {
        this.values.set(key, value);
      }
    } catch {
      // The defaults will do.
    }
  }

  text(key: string, fallback = ""): string {
    const value = this.values.get(key);
    return typeof value === "string" ? value : fallback;
  }

  flag(key: string, fallback = false): boolean {
    const value = this.values.get(key);
    return typeof value === "boolean" ? value : fallback;
  }

  /** Setting undefined goes back to the default. */
  set(key: string, value: Value | undefined): void {
    this.values.set(key, value);
    try {
      this.storage().setItem(STORAGE_KEY, JSON.stringify(Object.fromEntries(this.values)));
    } catch {
      // The choice still holds until the page closes.
    }
  }
}
