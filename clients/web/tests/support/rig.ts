import { after, afterEach, before } from "node:test";
import type { Fields, Match } from "fray-client";
import type { Browser, Page } from "playwright-core";
import { launch, newDevice, type Size } from "./browser";
import { sourcePath } from "./programs";
import { Server } from "./server";

export const listsPack = ["--pack", sourcePath("clients/web/tests/lists")];

/** One browser for a file's tests. The devices, servers and whatever else a test opens end with it. */
export function useRig() {
  let browser: Browser;
  const endings: (() => Promise<unknown>)[] = [];
  before(async () => (browser = await launch()));
  after(() => browser.close());
  afterEach(async () => {
    for (const end of endings.splice(0).reverse()) await end();
  });
  return {
    atEnd: (end: () => Promise<unknown>) => endings.push(end),
    async serve(...flags: string[]): Promise<Server> {
      const server = await Server.start(...flags);
      endings.push(() => server.stop());
      return server;
    },
    async device(size?: Size): Promise<Page> {
      const page = await newDevice(browser, size);
      endings.push(() => page.context().close());
      return page;
    },
  };
}

/** A new match, in which a player with no page has the first seat. */
export async function hostedBy(server: Server, name: string, scenario: string, terms: Fields<"create", "scenario"> = {}): Promise<Match> {
  const client = await server.player(name);
  return client.join(await client.create(scenario, terms));
}
