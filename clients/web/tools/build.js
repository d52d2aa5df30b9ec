// Writes the page into a folder: index.html, admin.html, and files with hashed names under assets/.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const asked = process.argv[2];
// npm runs this in web/, but a relative path is meant from where npm was called.
const out = asked ? resolve(process.env.INIT_CWD ?? ".", asked) : join(root, "build/page");

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.tsx", "src/admin.tsx", "src/icon.svg"],
  outdir: join(out, "assets"),
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
});

rmSync(join(out, "assets"), { recursive: true, force: true });
mkdirSync(join(out, "assets"), { recursive: true });
for (const file of outputFiles) writeFileSync(file.path, file.contents);
for (const name of ["index.html", "admin.html"]) {
  let page = readFileSync(join(root, "src", name), "utf8");
  for (const hashed of outputFiles.map((file) => basename(file.path))) {
    page = page.replace(`/assets/${hashed.replace(/-\w+\./, ".")}`, `/assets/${hashed}`);
  }
  writeFileSync(join(out, name), page);
}
