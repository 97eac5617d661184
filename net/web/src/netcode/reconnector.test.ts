// Where a session goes after each way in which a connection can end.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Hello } from "./control.gen.ts";
import { RECONNECT_TIMEOUT_MS } from "./reconnector.ts";
import type { SessionOptions } from "./session.ts";
import { startSession } from "./testing/session.ts";
import { welcome } from "./testing/states.ts";

const goodbye = (reason: string, more = {}) => JSON.stringify({ goodbye: { reason: `REASON_${reason}`, ...more } });
const restarting = (url = "") => goodbye("SHUTDOWN", { resumable: true, url });
const placement = (url: string) => JSON.stringify({ placement: { url, seatTicket: "ticket" } });
const DEAD = "";

function start(t: TestContext, options?: Partial<SessionOptions>) {
  const rig = startSession(t, undefined, options);
  const { session, sockets, urls, pass } = rig;
  let answered = 0;
  /** Answers the next connection, and returns where it went and what it asked for. */
  const answer = (message: string): string => {
    while (answered === sockets.length && session.status !== "closed") pass(10);
    const socket = sockets[answered++];
    if (!socket) return "closed";
    socket.onopen?.();
    const { hello } = socket.texts[0] as { hello: Hello };
    if (message === DEAD) socket.onclose?.();
    else socket.onmessage?.({ data: message });
    return [urls[answered - 1], hello.resume ?? hello.room, hello.seatTicket].filter(Boolean).join(" ");
  };
  const end = (message: string) =>
    message === DEAD ? sockets[answered - 1].onclose?.() : sockets[answered - 1].onmessage?.({ data: message });
  return { ...rig, answer, end };
}

/** Each step is an answer to a connection, and what that connection must have been. */
const RETURNS: Record<string, [ending: string, ...steps: [string, string][]]> = {
  "a restart": [restarting(), [DEAD, "entry one"], [restarting(), "entry one"], [welcome("two"), "entry one"]],
  "a move": [restarting("there"), [welcome("two"), "there one"]],
  "a move that happened during a drop": [DEAD, [restarting("there"), "entry one"], [welcome("two"), "there one"]],
  "a server that saved nothing": [goodbye("SHUTDOWN"), [DEAD, "entry ffa~2"], [welcome("two"), "entry ffa~2"]],
  "a seat and a copy of a room that have gone": [
    DEAD,
    [goodbye("BAD_TOKEN"), "entry one"],
    [goodbye("NO_SUCH_ROOM"), "entry ffa~2"],
    [welcome("two"), "entry ffa"],
  ],
  limits: [
    DEAD,
    [goodbye("CROWDED"), "entry one"],
    [goodbye("JOINS_TOO_FAST"), "entry one"],
    [welcome("2"), "entry one"],
  ],
};

for (const [what, [ending, ...steps]] of Object.entries(RETURNS)) {
  test(`a session comes back after ${what}`, (t) => {
    const { session, answer, end } = start(t);
    answer(welcome("one"));
    end(ending);
    assert.equal(session.status, "resuming");
    for (const [message, want] of steps) assert.equal(answer(message), want);
    assert.equal(session.status, "open");
  });
}

test("a match that has gone on without the player is not tried again", (t) => {
  const { session, answer, end } = start(t);
  answer(welcome("one"));
  end(DEAD);
  answer(goodbye("BAD_TOKEN"));
  answer(goodbye("IN_PROGRESS"));
  assert.deepEqual([answer(DEAD), session.problem?.reason], ["closed", "REASON_IN_PROGRESS"]);
});

test("tries are quick at first, and then go on for minutes at a slower pace", (t) => {
  const { answer, end, now } = start(t);
  answer(welcome("one"));
  end(restarting());
  const timesMs = [0];
  while (answer(DEAD) !== "closed") timesMs.push(now());
  const gapsMs = timesMs.slice(1).map((atMs, i) => atMs - timesMs[i]);
  assert(gapsMs.every((gapMs, i) => gapMs <= (timesMs[i] < 1000 ? 200 : 4510)));
  assert(now() >= RECONNECT_TIMEOUT_MS && gapsMs.length < 300, `${gapsMs.length} tries in ${now()} ms`);
  assert(new Set(gapsMs.slice(-20)).size > 5, "there is no jitter");
});

test("a server that is down is watched without WebSockets", async (t) => {
  let up = false;
  const { answer, end, pass, sockets } = start(t, { isUp: async () => up });
  const wait = async () => {
    for (let i = 0; i < 30; i++) await Promise.resolve(pass(100));
  };
  answer(welcome("one"));
  end(DEAD);
  answer(DEAD);
  await wait();
  assert.equal(sockets.length, 2);
  up = true;
  await wait();
  assert.equal(answer(welcome("two")), "entry one");
});

test("a join is tried again through a restart, but not for ever", (t) => {
  const { session, answer, now } = start(t);
  assert.deepEqual(
    [answer(restarting("there")), answer(DEAD), session.status],
    ["entry ffa", "entry ffa", "connecting"],
  );
  while (answer(DEAD) !== "closed");
  assert(now() < 20_000);
});

test("in a fleet a dead server gets time to restart, and then the gateway finds another", (t) => {
  const { answer, end, now } = start(t);
  assert.deepEqual([answer(placement("dead")), answer(DEAD)], ["entry ffa", "dead ffa ticket"]);
  assert.deepEqual([answer(placement("a")), answer(welcome("one"))], ["entry ffa", "a ffa ticket"]);
  end(DEAD);
  const droppedMs = now();
  assert.deepEqual([answer(DEAD), answer(DEAD)], ["a one", "entry one"]);
  while (now() - droppedMs < 5000) {
    assert.deepEqual([answer(DEAD), answer(goodbye("BAD_TOKEN"))], ["a one", "entry one"]);
  }
  assert.deepEqual([answer(placement("b")), answer(welcome("two"))], ["entry ffa~2", "b ffa~2 ticket"]);
  end(DEAD);
  assert.equal(answer(welcome("three")), "b two");
});

test("a suspended session holds its seat, and one that leaves during a drop frees it", (t) => {
  const { session, sockets, answer, end, pass } = start(t, { seat: { token: "stored", url: "a" } });
  assert.equal(answer(welcome("one")), "a stored");
  session.suspend();
  pass(10_000);
  assert.deepEqual([sockets.length, sockets[0].closedWith], [1, 4000]);
  session.wake();
  assert.equal(answer(welcome("two")), "a one");
  end(DEAD);
  session.leave();
  assert.deepEqual([answer(welcome("three")), sockets[2].closedWith], ["a two", 1000]);
});
