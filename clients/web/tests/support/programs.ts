import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { patienceMs } from "./browser";

/** The tests run in clients/web. */
export function sourcePath(path: string): string {
  return resolve("../..", path);
}

export function programPath(name: string): string {
  const folder = process.env.FRAY_BIN;
  const path = folder ? resolve(process.env.INIT_CWD ?? ".", folder, name) : sourcePath(`build/test/bin/${name}`);
  assert(existsSync(path), `${path} is missing; build it, or set FRAY_BIN to the folder of the programs`);
  return path;
}

const tempRoot = mkdtempSync(join(tmpdir(), "fray-web-"));
process.once("exit", () => rmSync(tempRoot, { recursive: true, force: true }));

/** It is removed when the tests end. */
export function tempFolder(): string {
  return mkdtempSync(join(tempRoot, "test-"));
}

export class Program {
  /** All that it has written to stderr. */
  log = "";

  readonly #child: ChildProcess;
  readonly #lines: AsyncIterator<string>;

  constructor(path: string, words: string[], env = process.env) {
    const child = spawn(path, words, { env });
    child.stderr.on("data", (part) => (this.log += String(part)));
    this.#child = child;
    this.#lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  }

  async nextLine(): Promise<string> {
    const line = await this.#lines.next();
    assert(!line.done, `${this.#child.spawnfile} ended: ${this.log}`);
    return line.value;
  }

  async stop(signal: NodeJS.Signals = "SIGKILL") {
    if (this.#child.exitCode !== null || this.#child.signalCode !== null) return;
    this.#child.kill(signal);
    await once(this.#child, "exit");
  }
}

/** For what gives no signal when it changes. Gives the first reading that matches. */
export async function eventually(read: () => string | Promise<string>, wanted: RegExp): Promise<string> {
  const deadline = Date.now() + patienceMs;
  let text = await read();
  while (!wanted.test(text) && Date.now() < deadline) {
    await pause(20);
    text = await read();
  }
  assert.match(text, wanted);
  return text;
}
