import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeStamp, Op } from "../wire/index.ts";
import { startSession as start } from "./testing/session.ts";
import { SPEC, welcome } from "./testing/states.ts";

const SPOKEN = { version: 1, wideStates: true, skipUnchanged: true };

test("a dropped connection resumes by the newest token, and numbers its inputs from 1", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  pass(120);
  assert.deepEqual(sockets[0].texts, [{ hello: { room: "ffa", ...SPOKEN } }]);
  assert.deepEqual(sockets[0].batches, [1]);
  for (const [i, token] of ["one", "two"].entries()) {
    sockets[i].onclose?.();
    assert.equal(session.status, "resuming");
    assert.equal(session.send({ chat: "lost" }), false);
    pass(70);
    sockets[i + 1].accept(welcome("two"));
    pass(60);
    assert.equal(session.status, "open");
    assert.deepEqual(sockets[i + 1].texts, [{ hello: { resume: token, ...SPOKEN } }]);
    assert.deepEqual(sockets[i + 1].batches, [1]);
  }
});

test("an input that only sets a course is sent when it is new, after a pause, and once more after a press", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  const notice = (notice: string) => sockets[0].onmessage?.({ data: JSON.stringify({ chat: { notice } }) });
  for (const [happen, batches] of [
    [() => {}, 1],
    [() => session.controls.x++, 2],
    [() => session.controls.held++, 3],
    [() => notice("NOTICE_PAUSED"), 3],
    [() => notice("NOTICE_UNPAUSED"), 4],
    [() => session.press(16, 0), 6],
  ] as const) {
    happen();
    pass(300);
    assert.equal(sockets[0].batches.length, batches);
  }
});

test("silence counts as a drop that keeps the seat", (t) => {
  const { session, sockets, pass } = start(t, welcome("one"));
  pass(6010);
  assert.deepEqual([session.status, sockets[0].closedWith], ["resuming", 4000]);
});

for (const inputMoves of [false, true]) {
  test(`presses during a stall or a drop never arrive, where inputs ${inputMoves ? "are steps" : "set a course"}`, (t) => {
    const spec = { ...SPEC, inputMoves };
    const { session, sockets, pass } = start(t, welcome("one", spec));
    const actions = t.mock.method(session.mirror, "predict", (_: number, { action }: { action: number }) => action);
    pass(2010);
    session.press(16);
    pass(100);
    sockets[0].onclose?.();
    session.press(17);
    pass(70);
    sockets[1].accept(welcome("two", spec));
    session.press(18);
    pass(200);
    assert.deepEqual(actions.mock.calls.map(({ result }) => result).filter(Boolean), [18]);
  });
}

test("a resume continues the world only with the same player and spec", (t) => {
  const { session, sockets } = start(t, welcome("one"));
  const continues = (spec: typeof SPEC, resumed: boolean) => {
    sockets[0].onmessage?.({ data: welcome("two", spec, { resumed }) });
    return session.mirror.continued;
  };
  const wider = { ...SPEC, halfWidth: 5000 };
  assert.deepEqual([continues(SPEC, true), continues(SPEC, false), continues(wider, true)], [true, false, false]);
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
