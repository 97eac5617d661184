import { hmac, pbkdf2 } from "../crypto/hmac.ts";
import type { Session } from "../netcode/index.ts";

/** The recipe is that of ClientMessage.login in control.proto. */
const SALT = "morula/login/1";
const ROUNDS = 20_000;
/** A key that earns no badge this many times in a row is wrong. Trying it for ever would lock the address out. */
const MAX_UNCONFIRMED = 2;

const utf8 = (text: string) => new TextEncoder().encode(text);

/**
 * Logs a moderator in without sending the password. A badge lasts for one connection, so this keeps the key that it
 * derived, in memory only, and proves it again after each welcome.
 */
export class ModeratorLogin {
  private key: Uint8Array | undefined;
  private unconfirmed = 0;
  private session: Session | undefined;

  /** Makes this the session in which to be logged in. */
  attach(session: Session): void {
    this.session = session;
    const { mirror } = session;
    mirror.onMessage.add(({ welcome, roster, lobby }) => {
      if (welcome) this.prove();
      const own = [
        roster?.players.find(({ id }) => id === mirror.player),
        lobby?.members.find(({ id }) => id === mirror.welcome?.member),
      ];
      if (own.some((entry) => entry?.moderator)) this.unconfirmed = 0;
    });
  }

  async logIn(password: string): Promise<void> {
    this.key = await pbkdf2(utf8(password.normalize("NFC")), utf8(SALT), ROUNDS);
    this.unconfirmed = 0;
    this.prove();
  }

  logOut(): void {
    this.key = undefined;
    this.session?.send({ chat: "/logout" });
  }

  private prove(): void {
    if (this.unconfirmed >= MAX_UNCONFIRMED) this.key = undefined;
    const { key, session } = this;
    const welcome = session?.mirror.welcome;
    if (!key || !session || !welcome) return;
    const sent = session.send({ login: btoa(String.fromCharCode(...hmac(key, utf8(welcome.loginNonce)))) });
    // The waiting room lists nobody, so no badge could confirm the key there.
    if (sent && (welcome.world || welcome.lobby)) this.unconfirmed++;
  }
}
