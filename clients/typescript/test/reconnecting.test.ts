import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import type { Action, Link, OpenSocket } from "../src/index.js";
import { webSockets } from "../src/socket.js";
import { Server } from "./support/server.js";

const WAIT: Action = { kind: "wait" };

async function primer(t: TestContext, ...flags: string[]): Promise<Server> {
  const server = await new Server(["server/packs/primer"], flags).start();
  t.after(() => server.close());
  return server;
}

/** A link on which the client hears nothing while `isDeaf` is set. */
async function faultyLink() {
  const open = await webSockets();
  const link = { isDeaf: false, heard: [] as string[], onUnheard: (text: string): unknown => text };
  const openSocket: OpenSocket = (url, listener) =>
    open(url, {
      ...listener,
      received: (text) => {
        if (link.isDeaf) {
          link.onUnheard(text);
          return;
        }
        link.heard.push(text);
        listener.received(text);
      },
    });
  return Object.assign(link, { openSocket });
}

test("commands run exactly once through kill -9, whether or not the server had stored them", async (t) => {
  const server = await primer(t);
  const link = await faultyLink();
  const client = await server.connect({ name: "Aki", openSocket: link.openSocket });
  const links: Link[] = [];
  client.on("link", (state) => links.push(state));
  const match = await client.join(await client.create("duel", { seed: 1 }));
  const duplicates = () => link.heard.filter((line) => line.includes('"duplicate":true')).length;
  const restart = async () => {
    await server.kill();
    link.isDeaf = false;
    await server.start();
    client.reconnectNow();
  };

  link.isDeaf = true;
  const stored = new Promise((resolve) => (link.onUnheard = (text) => text.includes('"type":"ok"') && resolve(text)));
  const answerLost = [match.command(WAIT), match.command(WAIT)];
  await stored;
  await restart();
  await Promise.all(answerLost);
  assert.equal(duplicates(), 1);

  server.signal("SIGSTOP");
  const commandLost = [match.command(WAIT), match.command(WAIT), match.preview(WAIT, { queue: true })];
  const chat = assert.rejects(match.chat("anyone?"), { code: "unavailable" });
  await restart();
  await Promise.all([...commandLost, chat]);
  assert.equal(duplicates(), 1);
  assert.deepEqual(links, ["reconnecting", "connected", "reconnecting", "connected"]);
  assert.equal(client.match, match);

  const other = await server.connect({ name: "Aki" });
  const undisturbed = await other.join(await other.create("duel", { seed: 1 }));
  for (let count = 0; count < 4; count++) await undisturbed.command(WAIT);
  await client.request({ type: "view" });
  await other.request({ type: "view" });
  assert.ok(match.state.tick > 1);
  assert.deepEqual(match.state, undisturbed.state);
});

test("a silent link is replaced", async (t) => {
  const server = await primer(t, "--heartbeat", "0.1");
  const link = await faultyLink();
  const client = await server.connect({ name: "Aki", openSocket: link.openSocket });
  const match = await client.join(await client.create("duel"));
  link.isDeaf = true;
  assert.equal((await client.next("link"))[0], "reconnecting");
  link.isDeaf = false;
  await match.command(WAIT);
  assert.ok(match.following);
});

test("a client that may not reconnect ends its match and fails what waits", async (t) => {
  const server = await primer(t);
  const client = await server.connect({ name: "Aki", reconnectForMs: 0 });
  const match = await client.join(await client.create("duel"));
  server.signal("SIGSTOP");
  const failures = [match.command(WAIT), match.until(() => false)].map((call) => assert.rejects(call, { code: "closed" }));
  await server.kill();
  await Promise.all(failures);
  assert.equal(match.ending, "closed");
  await assert.rejects(client.scenarios(), { code: "closed" });
  await assert.rejects(server.connect({ name: "Bo" }), { code: "closed", message: /cannot be reached/ });
});

test("a match that was left while the link was down is not joined again", async (t) => {
  const server = await primer(t);
  const client = await server.connect({ name: "Aki" });
  const match = await client.join(await client.create("duel"));
  await Promise.all([client.next("link"), server.kill()]);
  await match.leave();
  await server.start();
  await assert.rejects(client.request({ type: "view" }), { code: "bad_request" });
});

test("each reconnection asks for a fresh token", async (t) => {
  const server = await primer(t);
  const { token, player } = await server.connect({ name: "Bo" });
  const client = await server.connect({ name: "Aki", freshToken: () => Promise.resolve(token) });
  await Promise.all([client.next("link"), server.kill()]);
  await server.start();
  await client.request({ type: "ping" });
  assert.equal(client.player, player);
});
