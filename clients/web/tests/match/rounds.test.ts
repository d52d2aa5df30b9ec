// Phases and simultaneous turns.
import assert from "node:assert/strict";
import type { Cell } from "fray-client";
import { button } from "../support/visitor";
import { odd, shipped, useTable, withBo } from "./table";

const atBothSizes = useTable();

atBothSizes("a unit marches, takes it back, and strikes after a forecast", shipped("tactics"), async (player, server) => {
  const captain = () => player.actor("heron_captain");
  const march = async (cell: Cell) => {
    await player.point(cell);
    await player.pressCell(cell);
    await button(player.page, "Undo move").waitFor();
  };
  await player.begin(server, "siege");
  await player.see(".match-facts", /6 to act/);
  await player.press("Threats");
  await player.point([6, 4]);
  await player.guidance(/march here.*1 enemy could strike here/i);
  await player.point([4, 4]);
  await player.guidance(/march here.*Fort/i);
  await player.check("tactics-march");
  await player.pressCell([4, 4]);
  await player.until(() => captain().at.join() === "4,4");
  await player.press("Undo move");
  await player.until(() => captain().at.join() === "2,5");
  await player.guidance(/a marked cell/);
  await march([5, 4]);
  await player.press("Wait");
  await player.see(".match-facts", /5 to act/);
  await player.press("Threats");

  await player.press("End turn");
  await player.press("End it");
  await player.skipTo(/Round 2 · 6 to act/);
  await march([6, 4]);
  const raider = player.match.state.entities.find(({ kind, at }) => kind === "raider" && at.join() === "7,4");
  assert(raider?.hp);
  await player.point(raider.at);
  const [, damage] = /Raider: (\d+) damage/.exec(await player.guidance(/Raider: \d+ damage.*Heron captain: .*counter-blow/)) ?? [];
  await player.check("tactics");
  const before = player.heard("hp").length;
  await player.pressCell(raider.at);
  await player.until(() => player.heard("hp").length > before);
  const blow = player.heard("hp")[before];
  assert.deepEqual([blow?.id, blow?.asked], [raider.id, Number(damage)]);
});

atBothSizes("an ally is waited for and hurried", shipped("tactics"), async (player, server) => {
  const bo = await withBo(player, server, "allies");
  await player.press("End turn");
  await player.press("End it");
  await player.headline(/Waiting for Bo/);
  await player.press("Hurry");
  await bo.until(() => bo.hurryOf(1));
  await player.see("[role=timer]", /Bo: bot in/);
  await player.check("tactics-allies");
});

atBothSizes("a duel's choices are sealed, withdrawn and played out in order", shipped("duel"), async (player, server) => {
  const bo = await withBo(player, server, "bout");
  const choices = () => player.match.myOrders?.choices ?? [];
  const boUses = async (name: string) => {
    await bo.nextTurn();
    const slot = bo.myActor?.skills?.findIndex((skill) => skill.name === name);
    const action = bo.legalActions().find((listed) => listed.slot === slot);
    assert(action);
    await bo.command(action);
  };
  await player.use(/^Surge/);
  await player.headline(/Waiting for Bo/);
  await player.guidance(/Sealed: Surge/);
  assert.equal(choices().length, 1);
  await player.check("duel-waiting");
  await player.press("Withdraw");
  await player.until(() => player.match.isMyTurn && choices().length === 0);

  // The switch goes first, so the fox takes the blow, and doubled.
  await player.press(/^Switch/);
  await player.point(player.card("Sootfox"));
  if (!player.byTouch) await player.press(player.card("Sootfox"));
  await player.headline(/Waiting for Bo/);
  await boUses("surge");
  await player.skipTo(/Round 2/);
  assert.equal(player.actor("sootfox").hp, 90 - 56);
  await player.see(".match [role=log]", /56/);
  await player.use(/^Flare/);
  await player.headline(/Waiting for Bo/);
  await boUses("surge");

  const prompt = player.page.getByRole("dialog", { name: "Who goes in next?" });
  await player.skipTo(/Your turn/);
  await prompt.waitFor();
  await player.check("duel-replace");
  await player.press(button(prompt, /^Mossback/));
  await player.until(() => player.match.myActor?.kind === "mossback");
  await player.skipTo(/Round 3/);
  await player.point(button(player.page, /^Bramble/));
  await player.guidance(/Puddlepup: 56 damage/);
  await player.check("duel");
  await player.command("Log");
  await player.see("dialog [role=log]", /Sootfox[^]*Surge[^]*56[^]*Flare[^]*14[^]*Surge[^]*Mossback/i);
});

atBothSizes("a march is sealed, and goes when both have chosen", odd, async (player, server) => {
  const bo = await withBo(player, server, "race");
  await player.point([2, 0]);
  await player.pressCell([2, 0]);
  await player.headline(/Waiting for Bo/);
  assert.deepEqual(player.actor().at, [0, 1]);
  await player.check("sealed-march");
  await bo.command({ kind: "march", at: [4, 2] });
  await player.see(".match-facts", /Round 2/);
  assert.deepEqual(player.actor().at, [2, 0]);
});
