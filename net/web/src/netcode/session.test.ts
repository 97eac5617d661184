import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { encodeStamp, Op } from "../wire/index.ts";
import { Session, type Socket } from "./session.ts";
import { SPEC, welcome } from "./testing/states.ts";

class FakeSocket {
  binaryType = "blob";
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: unknown }) => void) | null = null;
  onclose: (() => void) | null = null;
  readonly texts: unknown[] = [];
  readonly binaries: Uint8Array[] = [];
  closedWith: number | undefined;

  send(data: string | Uint8Array): void {
    if (typeof data === "string") this.texts.push(JSON.parse(data));
    else this.binaries.push(data.slice());
  }

  close(code: number): void {
    this.closedWith = code;
  }

  accept(answer: string): void {
    this.onopen?.();
    this.onmessage?.({ data: answer });
  }

  /** The first sequence number of each batch. */
  get batches(): number[] {
    return this.binaries.map((bytes) => new DataView(bytes.buffer).getUint32(1, true));
  }
}

function start(t: TestContext, first: string | undefined) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const sockets: FakeSocket[] = [];
  let nowMs = 0;
  const session = new Session({
    url: "",
    hello: { room: "ffa" },
    connect: () => sockets[sockets.push(new FakeSocket()) - 1] as unknown as Socket,
    now: () => nowMs,
  });
  if (first) sockets[0].accept(first);
  const pass = (ms: number, each?: () => void) => {
    for (const endMs = nowMs + ms; nowMs < endMs; nowMs += 10) {
      session.advance(nowMs);
      t.mock.timers.tick(10);
      each?.();
    }
  };
  return { session, sockets, pass };
}

test("a dropped connection resumes by the newest token, and numbers its inputs from 1", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  pass(120);
  assert.deepEqual(sockets[0].texts, [{ hello: { room: "ffa", version: 1 } }]);
  assert.deepEqual(sockets[0].batches, [1, 2, 3]);
  for (const [i, token] of ["one", "two"].entries()) {
    sockets[i].onclose?.();
    assert.equal(session.status, "resuming");
    assert.equal(session.send({ chat: "lost" }), false);
    pass(10);
    sockets[i + 1].accept(welcome("two"));
    pass(60);
    assert.equal(session.status, "open");
    assert.deepEqual(sockets[i + 1].texts, [{ hello: { resume: token, version: 1 } }]);
    assert.deepEqual(sockets[i + 1].batches, [1, 2]);
  }
});

test("silence counts as a drop that keeps the seat, and retries end with the server's window", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  pass(6010);
  assert.deepEqual([session.status, sockets[0].closedWith], ["resuming", 4000]);
  pass(20_000, () => sockets.at(-1)?.onclose?.());
  assert.deepEqual([session.status, session.problem?.reason, sockets.length], ["closed", "REASON_DROPPED", 7]);
});

for (const [what, data, status, reason] of [
  ["a goodbye", '{"goodbye":{"reason":"REASON_REPLACED"}}', "closed", "REASON_REPLACED"],
  ["a goodbye for being slow", '{"goodbye":{"reason":"REASON_TOO_SLOW"}}', "resuming", undefined],
  ["bad JSON", "{", "closed", "REASON_MALFORMED"],
  ["a cut state", Uint8Array.of(Op.state).buffer, "closed", "REASON_MALFORMED"],
  ["a message of a later version", Uint8Array.of(200).buffer, "open", undefined],
] as const) {
  test(`after ${what} the session is ${status}`, (t) => {
    const { session, sockets } = start(t, welcome("one"));
    sockets[0].onmessage?.({ data });
    assert.deepEqual([session.status, session.problem?.reason], [status, reason]);
  });
}

test("a server that never answers is not retried", (t) => {
  const { session, sockets, pass } = start(t, undefined);
  pass(10_000);
  assert.deepEqual([session.status, sockets.length], ["closed", 1]);
});

test("a ping is answered, and leaving gives up the seat", (t) => {
  const { session, sockets } = start(t, welcome("one"));
  sockets[0].onmessage?.({ data: encodeStamp(Op.ping, 77).buffer });
  session.leave();
  assert.deepEqual(sockets[0].binaries, [encodeStamp(Op.pong, 77)]);
  assert.deepEqual([sockets[0].texts[1], sockets[0].closedWith, session.problem], [{ leave: {} }, 1000, undefined]);
});

test("where inputs set a course, a press or a key goes at once", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  pass(10);
  session.press(16);
  session.controls.held = 1;
  pass(20);
  assert.deepEqual(sockets[0].batches, [1, 2, 3]);
});

test("where inputs are steps, a press adds none, and they go in batches", (t) => {
  const { session, sockets, pass } = start(t, welcome("one", { ...SPEC, inputMoves: true, inputMs: 10, batchMs: 30 }));
  pass(30);
  session.press(16);
  assert.deepEqual(sockets[0].batches, [1]);
  pass(70);
  assert.deepEqual(sockets[0].batches, [1, 4, 5, 8]);
});
