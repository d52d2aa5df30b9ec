import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { connect, type Client, type Options } from "../../src/index.js";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
export const FRAY = join(process.env.FRAY_BIN ?? join(ROOT, "build/test/bin"), "fray");

/** A real `fray serve` on the loopback, with a store that outlasts it. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "fray-client-"));
  address = "127.0.0.1:0";
  log = "";

  #process: ChildProcess | undefined;
  readonly #clients: Client[] = [];

  /** `packs` are folders of the checkout. */
  constructor(
    private readonly packs: string[],
    private readonly flags: string[] = [],
  ) {}

  /** A second start has the port and the store of the first. */
  async start(): Promise<this> {
    const packs = this.packs.flatMap((pack) => ["--pack", join(ROOT, pack)]);
    const flags = ["--listen", this.address, "--store", join(this.folder, "fray.db"), ...packs, ...this.flags];
    // An unoptimised search would take up most of a test's time.
    const child = spawn(FRAY, ["serve", "--bot-kind", "basic", ...flags]);
    this.#process = child;
    child.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      const address = /^listening on (\S+)/.exec(line)?.[1];
      if (!address) continue;
      this.address = address;
      return this;
    }
    throw new Error(`the server did not start:\n${this.log}`);
  }

  async connect(options: Options): Promise<Client> {
    const client = await connect(this.address, options);
    this.#clients.push(client);
    return client;
  }

  signal(signal: NodeJS.Signals): void {
    this.#process?.kill(signal);
  }

  async kill(): Promise<void> {
    const child = this.#process;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async close(): Promise<void> {
    for (const client of this.#clients) client.close();
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
