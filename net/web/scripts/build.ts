// Bundles the shared client into dist/page, and each folder of src/games into dist/games.
import { cp, readdir, rm } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";

/** Where every game finds the shared client. A fixed path needs no inline import map, which a strict CSP forbids. */
const SHARED_CLIENT = "/morula.js";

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
      setup: (bundler) => bundler.onResolve({ filter: /^morula$/ }, () => ({ path: SHARED_CLIENT, external: true })),
    },
  ],
};

const games = await readdir("src/games");
const entryPoints = [
  { in: "src/index.ts", out: "page/morula" },
  { in: "src/page/main.ts", out: "page/main" },
  { in: "src/page/style.css", out: "page/style" },
  { in: "src/replay/worker.ts", out: "page/replay-worker" },
  ...games.map((game) => ({ in: `src/games/${game}/game.ts`, out: `games/${game}/game` })),
];

// A trial run first, so that a mistake in the source leaves the last bundle in place.
await build({ ...options, entryPoints, write: false });
await rm("dist", { recursive: true, force: true });
await build({ ...options, entryPoints });
for (const file of ["index.html", "icon.svg"]) await cp(`src/page/${file}`, `dist/page/${file}`);
