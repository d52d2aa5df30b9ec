// The shipped games that have a map, and one actor to a seat.
import assert from "node:assert/strict";
import { button } from "../support/visitor";
import { shipped, useTable, withBo } from "./table";

const atBothSizes = useTable();

atBothSizes("the dungeon is travelled, explored and fought in", shipped("dungeon"), async (player, server) => {
  const { page } = player;
  await player.begin(server, "delve", {}, "Mage");
  const known = () => player.match.state.map.join("").replaceAll(" ", "").length;
  const knownAtFirst = known();
  const loot = player.match.state.entities.find(({ type }) => type === "item");
  assert(loot);
  await player.pressCell(loot.at);
  await player.press("Pick up");
  await player.until(() => player.actor().items?.some(({ name }) => name === loot.kind));
  assert.deepEqual(player.actor().at, loot.at);

  await player.press("Bag");
  await player.check("dungeon-bag");
  await player.press(/^Equip as/);
  await player.until(() => player.actor().zones?.some(({ items }) => items?.[0]?.name === loot.kind));

  await player.press("Explore");
  await player.see(".match [role=log]", /You stop: an enemy is in sight/);
  assert(known() > knownAtFirst);
  const foe = player.match.state.entities.find(({ team, alive }) => alive && team === "barrow");
  assert(foe);

  await player.use(/^Blood magic/);
  await player.until(() => player.actor().hp === 38);
  if (player.byTouch) await player.press(page.getByText("Ledger (1)"));
  await player.press("Cancel Blood magic in the ledger");
  await player.until(() => player.actor().hp === 42);

  // Until it has come within range of Spark.
  while (!player.match.state.legal.some(({ slot, target }) => slot === 2 && target === foe.id)) {
    const { tick } = player.match.state;
    await player.press("Wait");
    await player.until(() => player.match.state.tick > tick && player.match.isMyTurn);
  }
  await player.press(/^Fireball/);
  await player.guidance(/Bat: 8–18 damage.*It lands later/);
  await player.check("dungeon");
  await player.press("Back");
  await player.press(/^Spark/);
  await player.guidance(/Bat: 4–9 damage/);
  await player.pressCell(player.match.entity(foe.id)?.at ?? foe.at);
  await player.until(() => player.heard("hp").some(({ id, applied }) => id === foe.id && applied >= 4));
});

atBothSizes("friends in the dungeon move freely, and point cells out", shipped("dungeon"), async (player, server) => {
  const bo = await (await server.player("Bo")).join(await (await server.player("Host")).create("descent", { seed: 1 }));
  await bo.start();
  await player.join(server, bo.code, "Cleric");
  await player.headline(/Move freely/);
  const [x, y] = player.actor().at;
  const pinged = bo.next("ping_cell");
  await player.press("Ping");
  await player.pressCell([x, y - 1]);
  assert.deepEqual((await pinged)[0].at, [x, y - 1]);
  await bo.pingCell([x, y + 1]);
  await player.see(".match [role=log]", /Bo points at a cell/);
  await player.command(/^Follow Bo/);
  await player.until(() => player.match.myOrders?.errands[0]?.kind === "follow");
  await player.guidance(/Orders: Follow/);
  await player.check("dungeon-friends");
  await player.press("Stop");
  await player.until(() => !player.match.myOrders?.errands.length);
});

atBothSizes("an arena duel has a clock, refusals and a result", shipped("arena"), async (player, server) => {
  const bo = await withBo(player, server, "skirmish", { timer: { turn_ms: 600_000 } }, "Duelist");
  await player.see("[role=timer]", /You (10:00|9:\d\d)/);
  await player.press(/^Lunge/);
  await player.guidance(/✕/);
  if (player.byTouch) await player.press("Back");
  const column = (seat: number) => bo.heroOf(seat)?.at[0] ?? 0;
  while (column(1) - column(0) > 4 || bo.isMyTurn) {
    if (bo.isMyTurn) {
      await player.see("[role=timer]", /^Bo /);
      await bo.command({ kind: "move", dir: "w" });
      continue;
    }
    const next = column(0) + 1;
    await player.headline(/Your turn/);
    await player.pressCell([next, 4]);
    await bo.until(() => column(0) === next);
  }
  await player.headline(/Your turn/);
  await player.press(/^Lunge/);
  await player.guidance(/Bo: \d+–\d+ damage/);
  await player.check("arena");
  await player.press("Confirm");
  await bo.until(() => (bo.myActor?.hp ?? 0) < (bo.myActor?.max_hp ?? 0));
  assert(Math.abs(column(0) - column(1)) <= 1, "the lunge ends beside its target");
  await bo.resign();
  await player.see("[aria-label=Result] h2", /Victory/);
  await player.check("arena-result");
  await player.press("Look around");
  await button(player.page, "Show the result").waitFor();
});

atBothSizes("the primer, which has no sprites, is played and then watched", shipped("primer"), async (player, server) => {
  const { page } = player;
  await player.begin(server, "duel");
  const cellWidth = async () => (await player.placeOf([4, 2]))[0] - (await player.placeOf([3, 2]))[0];
  const atFirst = await cellWidth();
  await player.press("Zoom in");
  assert((await cellWidth()) > atFirst);
  await player.pressCell([3, 2]);
  await player.until(() => player.actor().at[1] === 2);
  await player.pressCell([3, 3]);
  await player.until(() => player.actor("brigand").hp === 5);
  assert.equal(player.actor().hp, 20);
  await player.check("primer");

  const host = await server.player("Bo");
  const bo = await host.join(await host.create("duel"));
  await page.goto(`${server.url}/m/${bo.code}#spectate`);
  await player.see(".match-facts", /Watching/);
  await bo.command({ kind: "move", dir: "s" });
  await bo.command({ kind: "move", dir: "s" });
  await player.see(".match [role=log]", /brigand for 10/);
  assert.equal(await button(page, "Wait").count(), 0);
  await player.check("spectator");
});
