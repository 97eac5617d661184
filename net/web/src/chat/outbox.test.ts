import assert from "node:assert/strict";
import { test } from "node:test";
import type { Chat } from "../netcode/index.ts";
import { startSession } from "../netcode/testing/session.ts";
import { SPEC, welcome } from "../netcode/testing/states.ts";
import { missedLines } from "./history.ts";
import { Outbox } from "./outbox.ts";

test("each line arrives once and in order, whether a dead socket took it or none did", (t) => {
  const { session, sockets, now, pass } = startSession(t, welcome("one"));
  const outbox = new Outbox(session, () => {}, now);
  for (const line of ["echoed", "refused", "in the history", "/kick Bo", "swallowed"]) outbox.send(line);
  sockets[0].onmessage?.({ data: '{"chat":{"member":1,"text":"echoed"}}' });
  sockets[0].onmessage?.({ data: '{"refusal":{"reason":"REASON_MUTED"}}' });
  sockets[0].onclose?.();
  outbox.send("typed in the drop");
  assert.deepEqual(outbox.waiting, ["typed in the drop"]);
  pass(70);
  sockets[1].accept(welcome("two", SPEC, { history: [{ member: 1, text: "in the history" } as Chat] }));
  assert.deepEqual(sockets[1].texts.slice(1), [{ chat: "swallowed" }]);
  pass(3000);
  assert.deepEqual(sockets[1].texts.slice(2), [{ chat: "typed in the drop" }]);
});

test("only the lines that were missed are taken from a history", () => {
  const lines = (letters: string) => [...letters].map((text) => ({ member: 1, text }));
  for (const [shown, history, want] of [
    ["abc", "abc", ""],
    ["abc", "bcde", "de"],
    ["c", "abcd", "d"],
    ["aba", "baa", "a"],
    ["", "ab", "ab"],
    ["ab", "", ""],
    ["abc", "acd", undefined],
  ] as const) {
    assert.deepEqual(missedLines(lines(shown), lines(history)), want === undefined ? want : lines(want));
  }
});
