import assert from "node:assert/strict";
import { test } from "node:test";
import { Preferences } from "../shell/preferences.ts";
import { Bindings } from "./bindings.ts";

const game = { name: "test", keys: { up: { codes: ["KeyW", "ArrowUp"] }, fire: { codes: ["Space"] } } };

function storage(text: string | null) {
  const items = new Map([["morula.preferences.1", text]]);
  const store = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
  };
  return () => store;
}

test("two tabs keep each other's choices, and those of the first release", () => {
  const saved = storage('{"name":"Ann","theme":"paper","skin":"fox"}');
  const [first, second] = [new Preferences(saved), new Preferences(saved)];
  second.text("theme");
  first.set("theme", "black");
  second.set("skin", undefined);
  const later = new Preferences(saved);
  assert.deepEqual([later.text("name"), later.text("theme"), later.has("skin")], ["Ann", "black", false]);
});

test("a code does one thing, and no key is left without one", () => {
  const saved = storage(null);
  const bindings = new Bindings(new Preferences(saved), game);
  bindings.bind("fire", "KeyW");
  assert.deepEqual([bindings.codes("up"), bindings.codes("fire")], [["ArrowUp"], ["KeyW"]]);
  bindings.bind("fire", "ArrowUp");

  const later = new Bindings(new Preferences(saved), game);
  assert.deepEqual([later.find("KeyW"), later.find("ArrowUp"), later.find("Space")], ["up", "fire", undefined]);
  later.reset();
  assert.equal(new Bindings(new Preferences(saved), game).find("Space"), "fire");
});

test("damaged or blocked storage leaves the defaults, and choices still hold", () => {
  const blocked = () => {
    throw new Error("denied");
  };
  for (const source of [blocked, ...["{", "null", "7", '{"test.key.fire":[]}'].map(storage)]) {
    const bindings = new Bindings(new Preferences(source), game);
    assert.equal(bindings.find("Space"), "fire");
    bindings.bind("fire", "Mouse0");
    assert.equal(bindings.find("Mouse0"), "fire");
  }
});
