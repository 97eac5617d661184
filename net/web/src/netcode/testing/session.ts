import type { TestContext } from "node:test";
import { Session, type SessionOptions, type Socket } from "../session.ts";
import { FakeSocket } from "./socket.ts";

/** Starts a session on fake sockets and a fake clock. With `first`, the server answers the first hello with that. */
export function startSession(t: TestContext, first: string | undefined, options: Partial<SessionOptions> = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const sockets: FakeSocket[] = [];
  const urls: string[] = [];
  let nowMs = 0;
  const now = () => nowMs;
  const session = new Session({
    url: "entry",
    hello: { room: "ffa" },
    connect(url) {
      urls.push(url);
      return sockets[sockets.push(new FakeSocket()) - 1] as unknown as Socket;
    },
    now,
    ...options,
  });
  if (first) sockets[0].accept(first);
  const pass = (ms: number) => {
    for (const endMs = nowMs + ms; nowMs < endMs; nowMs += 10) {
      session.advance(nowMs);
      t.mock.timers.tick(10);
    }
  };
  return { session, sockets, urls, now, pass };
}
