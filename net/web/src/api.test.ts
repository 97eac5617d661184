// Checks the types that the server hands to game authors, as the last build wrote them.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { tsc } from "../scripts/declarations.ts";

/** Makes a folder as an outsider has it: the published types, and nothing else of the client. */
function gameFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "morula-game-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync("dist/types", folder, { recursive: true });
  return folder;
}

function errorsIn(folder: string): string {
  try {
    return tsc("--project", folder);
  } catch (error) {
    return (error as { stdout?: string }).stdout || String(error);
  }
}

test("the built-in games compile with nothing but what an outsider can import", (t) => {
  const folder = gameFolder(t);
  // Each goes into a folder of another name, so that none can reach a neighbour.
  for (const game of readdirSync("src/games")) {
    cpSync(join("src/games", game), join(folder, `${game}-alone`), {
      recursive: true,
      filter: (path) => !path.endsWith(".test.ts"),
    });
  }
  const { compilerOptions } = JSON.parse(readFileSync(join(folder, "tsconfig.json"), "utf8"));
  Object.assign(compilerOptions, { noImplicitAny: true, allowImportingTsExtensions: true });
  Object.assign(compilerOptions.paths, { morula: ["./morula.d.ts"], "morula/arcade": ["./arcade.d.ts"] });
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  assert.equal(errorsIn(folder), "");
});

test("the manual's game.js passes tsc, and a mistake in it does not", (t) => {
  const folder = gameFolder(t);
  const [, example] =
    /^```js\n(.*?)^```$/ms.exec(readFileSync("../../docs/client.md", "utf8")) ?? assert.fail("no example");
  writeFileSync(join(folder, "game.js"), example);
  writeFileSync(join(folder, "wrong.js"), example.replace("painter.circle(", "painter.begin("));
  assert.match(errorsIn(folder), /^\S*wrong\.js\S* error TS2339: Property 'begin' does not exist[^\n]*\n$/);
});
