// Gathers the types that a module exports into one .d.ts file, with their comments and without the client's internals.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

/** What one file of tsc's output declares, and what it takes from other files. */
interface Scope {
  declarations: Map<string, string>;
  /** The module that each imported or re-exported name comes from. */
  sources: Map<string, string>;
}

/** A top-level statement with its comment. tsc starts each one in the first column, and indents what is inside. */
const STATEMENT = /^(?:\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?[a-z].*\n(?:[\s}].*\n)*/gm;
const IMPORT = /^(?:import|export) (?:type )?\{(.*)\} from "(.*)";$/m;
const DECLARATION = /^(?:export )?(?:declare )?(?:interface|type|class|function|const) (\w+)/m;

/** Runs TypeScript's compiler, and returns what it prints. It throws if there are errors. */
export function tsc(...args: string[]): string {
  return execFileSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...args], { encoding: "utf8" });
}

/** Returns the declarations of each entry, a file below src. `packages` gives the address of each bare import. */
export function bundleDeclarations(entries: string[], packages: Record<string, string>): string[] {
  const outDir = mkdtempSync(join(tmpdir(), "morula-types-"));
  try {
    const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, stripInternal: true, noCheck: true };
    const project = {
      extends: resolve("tsconfig.json"),
      compilerOptions: { ...emit, types: [], rootDir: resolve("src"), outDir },
      files: entries.map((entry) => resolve("src", entry)),
      include: [],
    };
    writeFileSync(join(outDir, "tsconfig.json"), JSON.stringify(project));
    tsc("--project", outDir);
    return entries.map((entry) => bundle(join(outDir, entry), packages));
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

function readScope(file: string): Scope {
  const scope: Scope = { declarations: new Map(), sources: new Map() };
  for (const [statement] of readFileSync(file.replace(/\.ts$/, ".d.ts"), "utf8").matchAll(STATEMENT)) {
    const [, names = "", source] = IMPORT.exec(statement) ?? [];
    for (const [name] of names.matchAll(/\b(?!type\b)\w+/g)) scope.sources.set(name, source);
    const declared = DECLARATION.exec(statement)?.[1];
    if (declared) scope.declarations.set(declared, statement);
  }
  return scope;
}

function bundle(entry: string, packages: Record<string, string>): string {
  const exported = [...readScope(entry).sources.keys()];
  const declaredIn = new Map<string, string>();
  const imports = new Set<string>();
  const statements: string[] = [];

  const include = (file: string, name: string): void => {
    const { declarations, sources } = readScope(file);
    const [statement, source] = [declarations.get(name), sources.get(name)];
    if (source && source in packages) imports.add(`import type { ${name} } from "${packages[source]}";\n`);
    else if (source) include(join(dirname(file), source), name);
    else if (!statement) throw new Error(`${file} does not declare ${name}: import it from the file that does`);
    if (!statement || declaredIn.get(name) === file) return;
    if (declaredIn.has(name)) throw new Error(`two public types are called ${name}: ${file}, ${declaredIn.get(name)}`);
    declaredIn.set(name, file);
    statements.push(statement.replace(/^export /m, exported.includes(name) ? "export " : ""));
    for (const [word] of statement.replace(/\/\*[\s\S]*?\*\//g, "").matchAll(/\w+/g)) {
      if (declarations.has(word) || sources.has(word)) include(file, word);
    }
  };
  for (const name of exported) include(entry, name);

  const header = "// Generated from Morula's client. Do not edit.\n";
  // With an export list, even an empty one, only what is marked is exported.
  return [header + [...imports].sort().join(""), ...statements, "export {};\n"].join("\n");
}
