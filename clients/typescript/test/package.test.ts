import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { ROOT, Server } from "./support/server.js";

const PACKAGE = join(ROOT, "clients/typescript");
const { resolve } = createRequire(import.meta.url);

const TYPED_USE = `
import { connect, type Entity } from "fray-client";
import { turnText } from "fray-client/words";

const match = await (await connect("host:7777", { name: "Aki" })).join("K7Q2M9XA");
export const words: string = turnText(match);
match.onEvent("hp", ({ id, applied }): [Entity | undefined, number] => [match.entity(id), applied]);
// @ts-expect-error: there is no such direction.
await match.command({ kind: "move", dir: "up" });
`;

test("the packed library installs outside the checkout, and the README's bot plays a match to its end", async (t) => {
  const server = await new Server(["server/packs/arena"]).start();
  t.after(() => server.close());
  const project = server.folder;
  // What npm tells a script would point the inner npm back at the workspace.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  const run = async (program: string, ...words: string[]) =>
    (await promisify(execFile)(program, words, { cwd: project, env })).stdout.trim();
  const pack = async (...words: string[]) => `./${(await run("npm", "pack", "--silent", ...words)).split("\n").pop() ?? ""}`;

  writeFileSync(join(project, "package.json"), "{}");
  // Its one dependency is packed too, so that the test needs no registry.
  const files = [await pack(PACKAGE), await pack("--ignore-scripts", dirname(resolve("ws")))];
  await run("npm", "install", "--offline", "--no-audit", "--no-fund", ...files);

  writeFileSync(join(project, "typed.mts"), TYPED_USE);
  await run("node", resolve("typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "typed.mts");
  const words = `import("fray-client/words").then((words) => console.log(words.timeText(65000)))`;
  assert.equal(await run("node", "--eval", words), "1:05");

  // A bot must load none of the words.
  rmSync(join(project, "node_modules/fray-client/dist/words"), { recursive: true });
  rmSync(join(project, "node_modules/fray-client/dist/generated/phrases.js"));
  const bot = /```js\n(.*?)```/s.exec(readFileSync(join(PACKAGE, "README.md"), "utf8"))?.[1] ?? "";
  assert.ok(bot.split("\n").length <= 20);
  writeFileSync(join(project, "bot.mjs"), bot);
  assert.match(await run("node", "bot.mjs", server.address), /^winner: \w+$/m);
});
