// The guest token is the player's identity. It is read afresh each time, so that two tabs are one player.
const STORAGE_KEY = "morula.guest.1";

export class Guest {
  /** Stands in where storage is blocked. */
  private remembered = "";

  constructor(private readonly storage: () => Pick<Storage, "getItem" | "setItem">) {}

  get token(): string {
    try {
      return this.storage().getItem(STORAGE_KEY) ?? this.remembered;
    } catch {
      return this.remembered;
    }
  }

  set token(token: string) {
    this.remembered = token;
    try {
      this.storage().setItem(STORAGE_KEY, token);
    } catch {
      // The player stays the same until the page closes.
    }
  }

  /** The public id that the token, a JWT, proves. It is empty before the first game. */
  get id(): string {
    try {
      return String(JSON.parse(atob(this.token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub ?? "");
    } catch {
      return "";
    }
  }
}
