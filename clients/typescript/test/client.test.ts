import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";

import { cellsOf, connect, isSeatCode, runsHave, type Match } from "../src/index.js";
import { narrate, turnText, verdict } from "../src/words/index.js";
import { MockServer } from "./support/mock_server.js";
import { choiceText } from "../src/words/index.js";
import { Server } from "./support/server.js";

const password = "sesame";
const packs = ["primer", "arena", "tactics", "barrage"].map((name) => `server/packs/${name}`);
const server = await new Server(packs, ["--password", password]).start();
after(() => server.close());

const player = (name = "Aki") => server.connect({ name, password, presence: true });

async function alone(scenario: string, terms = {}) {
  const client = await player();
  return { client, match: await client.join(await client.create(scenario, { seed: 1, ...terms })) };
}

async function pair(scenario: string, terms = {}): Promise<[Match, Match]> {
  const { match } = await alone(scenario, terms);
  const other = await (await player("Bo")).join(match.code);
  await match.until(() => match.state.status === "running");
  return [match, other];
}

test("each legal action has a text of its own, and none can be taken in a pause", async () => {
  const client = await player();
  const match = await client.join(await client.create("skirmish", { seed: 1, bots: 1 }), { class: "pyromancer" });
  await match.nextTurn();
  const texts = match.legalActions().map((action) => choiceText(match, action));
  assert.ok(texts.some((text) => /^Cast Blink at \d+, \d+$/.test(text)));
  assert.equal(new Set(texts).size, texts.length);
  await match.pause();
  await match.until(() => match.paused);
  assert.deepEqual([match.isMyTurn, match.canAct], [true, false]);
});

test("connect says why it failed", async () => {
  await assert.rejects(server.connect({ name: "Aki" }), { name: "FrayError", code: "unauthorized" });
  await assert.rejects(connect("ftp://host", { name: "Aki" }), { code: "bad_request", message: /like ws:/ });
  const mock = new MockServer();
  const connecting = connect("mock", { name: "Aki", openSocket: mock.openSocket });
  await mock.hear();
  mock.sayText("<html>");
  await assert.rejects(connecting, { code: "closed", message: /does not speak Fray's protocol/ });
});

test("a client that asks for less plays on without legal actions or an order", async () => {
  const client = await server.connect({ name: "Aki", password, legal: false, order: false });
  const match = await client.join(await client.create("duel", { seed: 1 }));
  const heard = new Set<string>();
  match.on("event", ({ event }) => heard.add(event));
  await match.command({ kind: "wait" });
  assert.ok(await match.nextTurn());
  assert.deepEqual([heard.has("turn"), heard.has("legal"), heard.has("order")], [true, false, false]);
  assert.deepEqual(match.legalActions(), []);
});

test("a token makes the same player, who displaces the older connection", async () => {
  const { client, match } = await alone("duel");
  const again = await connect(`http://${server.address}/m/ABC#watch`, { token: client.token, password });
  const [[why], taken] = await Promise.all([match.next("end"), again.join(match.code)]);
  again.close();
  assert.deepEqual([why, taken.seat, again.player], ["displaced", 0, client.player]);
  await assert.rejects(match.command({ kind: "wait" }), { code: "not_following" });
});

test("a listener of `match` knows its seat, and hears the events that came before the answer", async () => {
  const { match: waiting } = await alone("cellar");
  const mock = new MockServer();
  const connecting = connect("mock", { name: "Aki", openSocket: mock.openSocket });
  await mock.hear();
  mock.say({ type: "ok", token: "secret" });
  const client = await connecting;
  const log: unknown[] = [];
  client.on("match", (match) => match.onEvent("started", (event) => log.push(match.seat, narrate(match, event)?.text)));
  const joining = client.join("M");
  await mock.hear();
  mock.say({ type: "snapshot", match: "M", rev: 0, players: [], state: waiting.state });
  mock.say({ type: "update", match: "M", rev: 1, events: [{ event: "started" }] });
  mock.say({ type: "ok", seat: 1, next_seq: 1 });
  assert.equal((await joining).state.status, "running");
  assert.deepEqual(log, [1, "The battle begins."]);
  client.close();
});

test("joining your own seat again gives the same match", async () => {
  const client = await player();
  const match = await client.quickMatch("duel");
  assert.equal(await client.join(match.code), match);
  assert.equal(turnText(match), "Your turn");
});

test("a refused request leaves the client and its match as they were", async () => {
  const { client, match } = await alone("duel");
  await assert.rejects(match.command({ kind: "cast", slot: 40 }), { code: "illegal_action" });
  await assert.rejects(match.preview({ kind: "cast", slot: 40 }), { code: "illegal_action" });
  await assert.rejects(match.command({ kind: "use", item: "x".repeat(70_000) }), { code: "too_large" });
  await assert.rejects(client.join("NOWHERE2"), { code: "not_found" });
  await match.command({ kind: "wait" });
  assert.equal(client.match, match);
});

test("a request about the old match does not reach the one that is being joined", async () => {
  const { client, match } = await alone("duel");
  const joining = client.join(await client.create("duel"));
  await Promise.all([assert.rejects(match.resign(), { code: "not_following" }), match.leave()]);
  const next = await joining;
  await next.command({ kind: "wait" });
  assert.deepEqual([match.ending, next.state.status], ["left", "running"]);
});

test("at most 1,024 commands wait, and closing fails them", async () => {
  const { client, match } = await alone("duel");
  const waiting = Array.from({ length: 1024 }, () => assert.rejects(match.command({ kind: "wait" }), { code: "closed" }));
  const tooMany = assert.rejects(match.command({ kind: "wait" }), { code: "rate_limited" });
  client.close();
  await Promise.all([...waiting, tooMany]);
});

test("friends chat, ping, pause and hurry", async () => {
  const [aki, bo] = await pair("cellar");
  const [[line]] = await Promise.all([bo.next("chat"), aki.chat("<b>hi</b>")]);
  assert.deepEqual([line.name, line.text], ["Aki", "<b>hi</b>"]);
  const [[ping]] = await Promise.all([aki.next("ping_cell"), bo.pingCell([1, 1])]);
  assert.deepEqual([ping.seat, ping.at], [1, [1, 1]]);
  await aki.until(() => aki.isConnected(1));

  const [slow, waiter] = aki.isMyTurn ? [0, bo] : [1, aki];
  assert.ok(waiter.canHurry(slow));
  await waiter.hurry(slow);
  assert.ok(waiter.hurryOf(slow)?.running);
  assert.ok(!waiter.canHurry(slow));
  await waiter.pause();
  assert.ok(waiter.paused);
  await waiter.resume();
  assert.ok(!waiter.paused);
});

test("a clock counts down through the turn's time, and then through the bank", async (t) => {
  const { match } = await alone("duel", { timer: { turn_ms: 600_000, bank_ms: 600_000 } });
  await match.until(() => match.clockOf(0));
  assert.equal(match.clockOf(0)?.bank_ms, 600_000);
  const later = performance.now() + 900_000;
  t.mock.method(performance, "now", () => later);
  const clock = match.clockOf(0);
  assert.ok(clock?.turn_ms === 0 && clock.bank_ms > 0 && clock.bank_ms <= 300_000);
});

test("a seat's code carries it to another player", async () => {
  const { match } = await alone("duel");
  const code = await match.seatCode();
  assert.ok(isSeatCode(code) && !isSeatCode(match.code));
  const claimed = await (await player("Bo")).claimSeat(code);
  await claimed.command({ kind: "wait" });
  assert.equal(claimed.playerAt(0)?.name, "Bo");
});

test("previews and threats show what could happen", async () => {
  const { match } = await alone("siege");
  await match.nextTurn();
  const march = match.state.legal.find((action) => action.kind === "march");
  const previews = await match.previewEveryAim({ kind: "march", actor: march?.actor });
  assert.equal(previews.length, cellsOf(march?.cells).length);
  assert.ok(previews.every(({ action }) => action.at && runsHave(march?.cells, action.at)));
  const action = previews.at(-1)?.action ?? { kind: "wait" };
  assert.deepEqual((await match.preview(action)).path?.at(-1), action.at);
  const { threats } = await match.threats();
  assert.ok(threats.length > 0 && threats.every(({ id }) => match.entity(id)?.team !== match.state.team));
});

test("the tileset is the file that the state describes", async () => {
  const { match } = await alone("yard");
  assert.equal(createHash("sha256").update(await match.tileset()).digest("hex"), match.state.tileset?.hash);
});

test("a real-time match moves on by itself, and takes held keys", async () => {
  const { match } = await alone("sortie", { bots: 1 });
  const start = match.myActor;
  await match.command({ kind: "hold", dir: "n" });
  await match.until(() => match.myActor?.at[1] !== start?.at[1]);
  assert.equal(match.myOrders?.held?.dir, "n");
});

test("a finished match can be downloaded, played again, watched and forked", async () => {
  const { client, match } = await alone("skirmish", { bots: 1 });
  await match.nextTurn();
  await match.command({ kind: "wait" });
  await match.resign();
  assert.equal(await match.nextTurn(), false);
  assert.equal(verdict(match).text, "Defeat");
  assert.match(await match.recording(), /^\{.*skirmish/);
  assert.notEqual((await match.rematch()).code, match.code);

  const replay = await client.watch(match.code);
  assert.equal(replay.playback?.step, 0);
  await Promise.all([replay.next("event"), replay.step()]);
  await replay.seek({ step: replay.playback.steps });
  assert.equal(replay.state.winner, match.state.winner);
  await replay.seek({ step: 1 });
  const fork = await replay.fork({ seat: 0 });
  assert.ok(await fork.nextTurn());
  assert.deepEqual([replay.ending, fork.playback], ["left", undefined]);
});

test("the lobby lists scenarios and your own matches, and lets you choose a class and start", async () => {
  const { client, match } = await alone("skirmish");
  const wanted = (await client.scenarios()).find(({ name }) => name === "arena/skirmish")?.classes.at(-1)?.name;
  assert.deepEqual((await client.matches({ mine: true })).matches.map((info) => info.match), [match.code]);
  const watched = await (await player("Bo")).spectate(match.code);
  await match.chooseClass(wanted ?? "");
  await match.start({ bots: true });
  await watched.until(() => watched.state.status === "running");
  assert.deepEqual([watched.seat, watched.heroOf(0)?.kind], [undefined, wanted]);
});

test("a player who is away hears of the turn, finds it listed, gets the chat that was missed, and marks the place", async () => {
  const client = await server.connect({ name: "Aki", password, turns: true });
  const mine = await client.join(await client.create("cellar", { seed: 1, timer: { turn_ms: 3 * 86_400_000 } }));
  const other = await (await player("Bo")).join(mine.code);
  await other.chat("one");
  if (mine.isMyTurn) await mine.command({ kind: "wait" });
  await mine.leave();
  const notice = client.next("your_turn");
  await other.chat("two");
  await other.nextTurn().then(() => other.command({ kind: "wait" }));
  assert.equal((await notice)[0].match, mine.code);
  const [info] = (await client.matches({ mine: true })).matches;
  assert(info?.your_turn && Date.parse(info.deadline ?? "") > Date.now() + 2 * 86_400_000);

  const back = await client.join(mine.code);
  await other.chat("three");
  await client.request({ type: "view" });
  assert.deepEqual(back.chatLines.map(({ text }) => text), ["one", "two", "three"]);
  await back.mark("odd");
  await assert.rejects(back.mark("x".repeat(2000)), { code: "bad_request" });
});
