import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Session, type Socket } from "./session.ts";
import { FakeSocket } from "./testing/socket.ts";
import { SPEC, welcome } from "./testing/states.ts";

function start(t: TestContext) {
  const socket = new FakeSocket();
  const clock = { nowMs: 0 };
  const session = new Session({
    url: "",
    hello: {},
    connect: () => socket as unknown as Socket,
    now: () => clock.nowMs,
  });
  t.after(() => session.leave());
  socket.accept(welcome("token"));
  const say = (message: object) => socket.onmessage?.({ data: JSON.stringify(message) });
  return { session, socket, clock, say };
}

test("messages wait for the game's client, in order, and a new world forgets them", (t) => {
  const { session, say } = start(t);
  const logged = t.mock.method(console, "error", () => {});
  say({ game: { type: "old", data: "1" } });
  say({ world: { player: 1, spec: SPEC, players: [] } });
  say({ game: { type: "shop", data: '{"hats":["tall"]}' } });
  say({ game: { type: "bare", data: "" } });
  const heard: unknown[] = [];
  session.mirror.inbox.listen((type, data) => {
    heard.push([type, data]);
    throw new SyntaxError("the game's own bug");
  });
  say({ game: { type: "goal", data: "2" } });
  assert.deepEqual(heard, [
    ["shop", { hats: ["tall"] }],
    ["bare", null],
    ["goal", 2],
  ]);
  assert.deepEqual([session.status, logged.mock.callCount()], ["open", 3]);
});

test("a message goes out as JSON text, and one that the server would refuse throws", (t) => {
  const { session, socket } = start(t);
  assert(session.sendGameMessage("shop.buy", { hat: 1 }) && session.sendGameMessage("ping", undefined));
  assert.deepEqual(socket.texts.slice(1), [
    { game: { type: "shop.buy", data: '{"hat":1}' } },
    { game: { type: "ping", data: "null" } },
  ]);
  assert(session.sendGameMessage("full", "é".repeat(511)));
  assert.throws(() => session.sendGameMessage("over", `${"é".repeat(511)}x`), /1025 bytes: the limit is 1024/);
  for (const type of ["", "a b", "é", "x".repeat(33)])
    assert.throws(() => session.sendGameMessage(type, 1), RangeError);
});

test("a game that sends on every frame is held under the server's limit", (t) => {
  const { session, clock } = start(t);
  let sent = 0;
  for (; clock.nowMs <= 10_000; clock.nowMs += 25) if (session.sendGameMessage("spam", 0)) sent++;
  assert(sent >= 379 && sent <= 380, `${sent} were sent`);
});
