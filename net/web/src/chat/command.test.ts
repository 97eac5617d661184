import assert from "node:assert/strict";
import { test } from "node:test";
import { parseLine } from "./command.ts";

const SPELLINGS = [
  "/login ",
  "/LOGIN\t",
  "/LOGİN ",
  "/logın ",
  "\u200b/login ",
  "\ufeff\u202e \u3164/login ",
  "\u0301/login ",
  "/lo\u00adg\u200din\u200b",
  "／ｌｏｇｉｎ\u3000",
  "∕login ",
  "\\login ",
  "、login ",
  "// login  ",
  '/"login" ',
  "/login",
];

test("every spelling of /login is a login, with the password as it was typed", () => {
  for (const spelling of SPELLINGS) {
    for (const password of ["hunter2", "Ｐäß \u200c wörd", "@room", '"a" or "b"', "❤\ufe0f"]) {
      assert.deepEqual(parseLine(spelling + password), { kind: "login", password }, JSON.stringify(spelling));
    }
  }
});

test("a password loses its quotes and what a paste left around it", () => {
  assert.deepEqual(parseLine('/login "two words"'), { kind: "login", password: "two words" });
  assert.deepEqual(parseLine("/login \u202ahunter2\u202c "), { kind: "login", password: "hunter2" });
  assert.deepEqual(parseLine("/login"), { kind: "login", password: "" });
});

test("other commands get a plain slash, and chat is left alone", () => {
  assert.deepEqual(parseLine("\u200b／LogOut "), { kind: "logout" });
  assert.deepEqual(parseLine("\u200f／kick Ｂob"), { kind: "text", text: "/kick Ｂob" });
  for (const text of ["how do I /login", "login please", "\\o/", "½ done", "می\u200cخواهم"]) {
    assert.deepEqual(parseLine(text), { kind: "text", text });
  }
});

test("no invisible character, wherever it stands in /login, lets the password out", () => {
  const invisible = /[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/u;
  for (let code = 0; code <= 0xe01ef; code++) {
    const character = String.fromCodePoint(code);
    if (!invisible.test(character)) continue;
    const line = `${[..."/login"].map((letter) => character + letter).join("")} hunter2`;
    assert.deepEqual(parseLine(line), { kind: "login", password: "hunter2" }, code.toString(16));
  }
});
