import assert from "node:assert/strict";
import { createHmac, pbkdf2Sync } from "node:crypto";
import { type TestContext, test } from "node:test";
import { Session, type Socket } from "../netcode/session.ts";
import { FakeSocket } from "../netcode/testing/socket.ts";
import { welcome } from "../netcode/testing/states.ts";
import { ModeratorLogin } from "./login.ts";

const KEY = pbkdf2Sync("caf\u00e9", "morula/login/1", 20_000, 32, "sha256");
const proof = (token: string) => ({ login: createHmac("sha256", KEY).update(`nonce of ${token}`).digest("base64") });

async function logIn(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  let socket = new FakeSocket();
  const login = new ModeratorLogin();
  login.attach(new Session({ url: "", hello: {}, connect: () => socket as unknown as Socket }));
  socket.accept(welcome("first"));
  await login.logIn("cafe\u0301");
  const sent = () => socket.texts.slice(1);
  return {
    login,
    sent,
    grantBadge: () => socket.accept(JSON.stringify({ roster: { players: [{ id: 1, moderator: true }], left: [] } })),
    resume(token: string) {
      socket.onclose?.();
      socket = new FakeSocket();
      t.mock.timers.tick(100);
      socket.accept(welcome(token));
      return sent();
    },
  };
}

test("a moderator proves the password again after each resume, until logging out", async (t) => {
  const { login, sent, grantBadge, resume } = await logIn(t);
  assert.deepEqual(sent(), [proof("first")]);
  for (const token of ["a", "b", "c"]) {
    grantBadge();
    assert.deepEqual(resume(token), [proof(token)]);
  }
  login.logOut();
  assert.deepEqual(sent().at(-1), { chat: "/logout" });
  assert.deepEqual(resume("d"), []);
});

test("a password that earns no badge is tried only once more", async (t) => {
  const { resume } = await logIn(t);
  assert.deepEqual([resume("a"), resume("b")], [[proof("a")], []]);
});
