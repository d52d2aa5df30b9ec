// Builds the page and runs tests/**/*.test.ts, one file at a time. Arguments choose files by a part of their path.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const words = process.argv.slice(2);
const chosen = readdirSync(join(root, "tests"), { recursive: true })
  .filter((name) => /\.test\.tsx?$/.test(name))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) {
  console.error(`no test file has ${words.join(" or ")} in its name`);
  process.exit(2);
}

execFileSync(process.execPath, [join(root, "tools/build.js")], { stdio: "inherit" });
rmSync(join(root, "build/tests"), { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: chosen.map((name) => join("tests", name)),
  outbase: "tests",
  outdir: "build/tests",
  bundle: true,
  platform: "node",
  format: "esm",
  external: ["playwright-core", "axe-core", "jsqr", "ws"],
  loader: { ".css": "empty" },
  sourcemap: "inline",
  metafile: true,
});

const flags = ["--enable-source-maps", "--test", "--test-concurrency=1", "--test-reporter=spec"];
const run = spawnSync(process.execPath, [...flags, ...Object.keys(metafile.outputs)], { cwd: root, stdio: "inherit" });
process.exit(run.status ?? 1);
