import { join, resolve } from "node:path";
import { connect, type Client } from "fray-client";
import { Program, programPath, tempFolder } from "./programs";

/** A real `fray serve` on a free port, with a store of its own and the page that was just built. */
export class Server {
  /** As HOST:PORT. */
  address = "127.0.0.1:0";

  readonly #store = join(tempFolder(), "fray.db");
  readonly #clients: Client[] = [];
  #program: Program | undefined;

  private constructor(private readonly flags: string[]) {}

  static async start(...flags: string[]): Promise<Server> {
    const server = new Server(flags);
    await server.restart();
    return server;
  }

  get url(): string {
    return `http://${this.address}`;
  }

  get log(): string {
    return this.#program?.log ?? "";
  }

  /** A player with no page. */
  async player(name: string): Promise<Client> {
    const client = await connect(this.url, { name, presence: true });
    this.#clients.push(client);
    return client;
  }

  /** Where its `--http` port is. Ask once after each start. */
  async httpUrl(): Promise<string> {
    return (await this.#program?.nextLine())?.replace("http on ", "http://") ?? "";
  }

  async crash() {
    await this.#program?.stop();
  }

  /** On the same port, and with the same store unless another is named. */
  async restart(store = this.#store) {
    await this.crash();
    const own = ["--listen", this.address, "--store", store, "--page", resolve("build/page"), "--rate-limit", "0"];
    // An unoptimised search would take up most of a test's time.
    this.#program = new Program(programPath("fray"), ["serve", ...own, "--bot-kind", "basic", ...this.flags]);
    this.address = (await this.#program.nextLine()).replace("listening on ", "");
  }

  async stop() {
    for (const client of this.#clients) client.close();
    await this.crash();
  }
}
