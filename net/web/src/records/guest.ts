// The guest token is the player's identity. It is read afresh each time, so that two tabs are one player.
const STORAGE_KEY = "morula.guest.1";

export class Guest {
  /** Stands in where storage is blocked. */
  private remembered = "";

  private readonly key: string;

  /** Servers under different paths of one site share its storage, and each signs its own tokens. */
  constructor(
    private readonly storage: () => Pick<Storage, "getItem" | "setItem">,
    path = "/",
  ) {
    this.key = STORAGE_KEY + (path === "/" ? "" : path);
  }

  get token(): string {
    try {
      return this.storage().getItem(this.key) ?? this.remembered;
    } catch {
      return this.remembered;
    }
  }

  set token(token: string) {
    this.remembered = token;
    try {
      this.storage().setItem(this.key, token);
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
