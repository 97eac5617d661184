import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { THEMES } from "../draw/themes.ts";
import type { Game } from "../game.ts";
import { SWITCHES } from "../hud/overlay.ts";
import { SHARED_KEYS } from "../input/bindings.ts";
import { SHARED_OPTIONS, SLIDERS } from "../shell/options.ts";
import { catalogues as shared } from "./catalogues.ts";
import { type Catalogue, type Catalogues, chooseLanguage, LANGUAGES, translator } from "./translate.ts";

const SOURCE = new URL("..", import.meta.url);

function assertTranslated(catalogues: Catalogues): void {
  const placeholders = (catalogue: Catalogue = {}) =>
    Object.fromEntries(
      Object.entries(catalogue).map(([key, text]) => [key, text ? text.match(/\{\w+\}/g)?.sort() : "empty"]),
    );
  for (const language of Object.keys(LANGUAGES)) {
    assert.deepEqual({ [language]: placeholders(catalogues[language]) }, { [language]: placeholders(catalogues.en) });
  }
}

/** Finds the keys that a folder's code spells out, in t("key"), t(a ? "key" : "key") or a figure's label. */
function keysUsedIn(folder: string): string[] {
  const url = new URL(`${folder}/`, SOURCE);
  const files = readdirSync(url, { recursive: true, encoding: "utf8" }).filter((name) => /(?<!\.test)\.ts$/.test(name));
  const code = files.map((name) => readFileSync(new URL(name, url), "utf8")).join("\n");
  const places = code.match(/\bt\([^(),]*|\blabel: "[^"]*"/g) ?? [];
  return places.flatMap((place) => Array.from(place.matchAll(/(?<!== )"([\w.]+)"/g), (match) => match[1]));
}

function assertPresent(keys: string[], ...catalogues: Catalogue[]): void {
  assert.deepEqual(
    keys.filter((key) => !catalogues.some((catalogue) => key in catalogue)),
    [],
  );
}

const prefixed = (prefix: string, names: object = {}) => Object.keys(names).map((name) => `${prefix}.${name}`);

test("the shared client has every message in every language", () => {
  assertTranslated(shared);
  const used = ["shell", "chat", "fleet", "hud", "input", "text"].flatMap(keysUsedIn);
  assert(used.includes("playAgain") && used.includes("net.ping"), "the search for keys is broken");
  const made = [
    prefixed("key", SHARED_KEYS),
    prefixed("option", { ...SHARED_OPTIONS, ...SLIDERS }),
    prefixed("theme", THEMES),
  ].flat();
  const askedOfGames = { title: "", tagline: "" };
  assertPresent([...used, ...made, ...SWITCHES.map((name) => `net.${name}`)], shared.en, askedOfGames);
});

test("every notice and reason that a player can be shown has a message", () => {
  const schema = readFileSync(new URL("../../control/control.proto", SOURCE), "utf8");
  const names: string[] = schema.match(/\b(NOTICE|REASON)_\w+(?= = )/g) ?? [];
  assert(names.includes("REASON_FULL"), "the search for names is broken");
  // The client acts on the first three, and the rest bring their own words.
  const wordless = /_(TOO_SLOW|IDLE|LEFT|NONE|TEXT|MOTD|UNKNOWN)$/;
  assertPresent(
    names.filter((name) => !wordless.test(name)),
    shared.en,
  );
});

test("replays have every message in every language", async () => {
  const { catalogues } = await import("../replay/messages.ts");
  assertTranslated(catalogues);
  assertPresent(keysUsedIn("replay"), catalogues.en, shared.en);
  const watch = await import("../watch/messages.ts");
  assertTranslated(watch.catalogues);
  assertPresent(keysUsedIn("watch"), watch.catalogues.en, catalogues.en, shared.en);
});

test("leaderboards have every message in every language", async () => {
  const { catalogues } = await import("../records/messages.ts");
  assertTranslated(catalogues);
  assertPresent(keysUsedIn("records"), catalogues.en, shared.en, { title: "asked of games" });
});

test("the admin page has every message in every language", async () => {
  const { catalogues } = await import("../admin/messages.ts");
  assertTranslated(catalogues);
  assertPresent(keysUsedIn("admin"), catalogues.en);
});

for (const name of readdirSync(new URL("games", SOURCE))) {
  test(`${name} has every message in every language`, async () => {
    const game: Game = (await import(`../games/${name}/game.ts`)).default;
    assertTranslated(game.catalogues);
    const made = ["title", "tagline", ...prefixed("key", game.keys), ...prefixed("option", game.options)];
    assertPresent([...made, ...keysUsedIn(`games/${name}`)], game.catalogues.en, shared.en);
  });
}

test("the first known language wins, whatever its region", () => {
  assert.equal(chooseLanguage(["", "fi", "PT-br", "de"]), "pt");
  assert.equal(chooseLanguage(["constructor"]), "en");
});

test("a gap is filled from English, and a value is never read as a placeholder", () => {
  const t = translator(() => "de", { en: { hit: "{a} hit {b}", no: "No" }, de: { no: "Nein" } });
  assert.deepEqual(
    [t("no"), t("hit", { a: "{b} $&", b: "Bob" }), t("toString"), t("hit", { a: 1, b: 50000 })],
    ["Nein", "{b} $& hit Bob", "toString", "1 hit 50.000"],
  );
});
