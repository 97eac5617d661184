// Bundles the shared client and the kit into dist/page, their types into dist/types, and each game into dist/games.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { bundleDeclarations } from "./declarations.ts";

/** Where games find the shared modules. The page's import map leads these to its own folder, under any path. */
const PACKAGES: Record<string, string> = { morula: "/morula.js", "morula/arcade": "/arcade.js" };

const options: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  charset: "utf8",
  outdir: "dist",
  logLevel: "warning",
  plugins: [
    {
      name: "shared client",
      setup: (bundler) =>
        bundler.onResolve({ filter: /^morula(\/arcade)?$/ }, ({ path }) => ({ path: PACKAGES[path], external: true })),
    },
  ],
};

const games = (await readdir("src/games")).filter((game) => existsSync(`src/games/${game}/game.ts`));
const entryPoints = [
  { in: "src/index.ts", out: "page/morula" },
  { in: "src/arcade/index.ts", out: "page/arcade" },
  { in: "src/page/main.ts", out: "page/main" },
  { in: "src/page/style.css", out: "page/style" },
  { in: "src/replay/worker.ts", out: "page/replay-worker" },
  { in: "src/admin/main.ts", out: "admin/main" },
  { in: "src/admin/style.css", out: "admin/style" },
  ...games.map((game) => ({ in: `src/games/${game}/game.ts`, out: `games/${game}/game` })),
];

// Nothing is written until all of it has built, and dist is never empty, so a Go build can embed it at any moment.
const { outputFiles = [] } = await build({ ...options, entryPoints, write: false });
const files = new Map(outputFiles.map(({ path, contents }) => [path, contents]));
for (const name of ["index.html", "icon.svg"])
  files.set(resolve("dist/page", name), await readFile(`src/page/${name}`));
files.set(resolve("dist/admin/index.html"), await readFile("src/admin/index.html"));
files.set(resolve("dist/admin/icon.svg"), await readFile("src/page/icon.svg"));
const [clientTypes, kitTypes] = bundleDeclarations(["index.ts", "arcade/index.ts"], PACKAGES);
files.set(resolve("dist/types/morula.d.ts"), Buffer.from(clientTypes));
files.set(resolve("dist/types/arcade.d.ts"), Buffer.from(kitTypes));
files.set(resolve("dist/types/tsconfig.json"), await readFile("scripts/game.tsconfig.json"));
for (const [path, contents] of files) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, contents);
}
for (const name of await readdir("dist", { recursive: true })) {
  const path = resolve("dist", name);
  if (![...files.keys()].some((kept) => kept.startsWith(path))) await rm(path, { recursive: true, force: true });
}
