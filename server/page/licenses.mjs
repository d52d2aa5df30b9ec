// Usage: node licenses.mjs PACKAGE FILE. Writes the licences of all that the npm package in that folder bundles.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const [page, file] = process.argv.slice(2);
const notices = new Map();

function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

function addDependenciesOf(folder) {
  const { resolve: finder } = createRequire(resolve(folder, "package.json"));
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    const candidates = finder.paths(name).map((modules) => join(modules, name));
    const found = candidates.find((candidate) => existsSync(candidate));
    const title = `${name} ${manifestOf(found).version}`;
    if (notices.has(title)) continue;
    const licence = readdirSync(found).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
    if (!licence) throw new Error(`${found} has no licence file, so it cannot be bundled`);
    notices.set(title, readFileSync(join(found, licence), "utf8").trim());
    addDependenciesOf(found);
  }
}

addDependenciesOf(page);
const sections = [...notices].sort().map(([title, text]) => `${title}\n${"=".repeat(title.length)}\n\n${text}\n`);
writeFileSync(file, ["Fray's browser client includes these libraries.\n", ...sections].join("\n"));
