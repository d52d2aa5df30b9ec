// Battles without a map.
import assert from "node:assert/strict";
import { button } from "../support/visitor";
import { odd, shipped, useTable } from "./table";

const atBothSizes = useTable();

atBothSizes("a card is taken, cards are played, and a new hand is drawn", shipped("deck"), async (player, server) => {
  const zone = (name: string) => player.actor().zones?.find((each) => each.name === name);
  await player.begin(server, "climb");
  await player.page.getByRole("dialog", { name: "Take a card" }).waitFor();
  await player.check("deck-reward");
  await player.press(/^Mirror/);
  await player.until(() => zone("hand")?.items?.some(({ name }) => name === "mirror"));

  await player.use(/^Brace/);
  await player.see(".match-piles", /Energy 2/);
  await player.press(/^Swing/);
  await player.point(player.card("Gull"));
  await player.guidance(/Gull: 6 damage/);
  await player.check("deck");
  await player.press(player.card("Gull"));
  await player.until(() => player.actor("gull").hp === 12);
  await player.press("Discard pile 2");
  await player.see("dialog", /Brace.*Swing|Swing.*Brace/);
  await player.press("Close");

  await player.press("End turn");
  // The crab's threat of 7, less a block of 5.
  await player.until(() => player.actor().hp === 53 && player.match.isMyTurn);
  assert.equal(zone("hand")?.count, 5);
});

atBothSizes("the expedition's riddle is won by cancelling, and casting in the other order", shipped("expedition"), async (player, server) => {
  const hp = (wanted: number) => player.see(".match-pool", new RegExp(` ${wanted}/`));
  const cast = async (hero: string, skill: RegExp) => {
    await player.press(player.card(hero));
    await player.use(skill);
  };
  await player.begin(server, "riddle");
  await cast("Priest", /^Prayer/);
  await hp(220);
  await cast("Berserker", /^Blood rage/);
  await hp(130);
  if (player.byTouch) await player.press(player.page.getByText("Ledger (2)"));
  await player.press("Cancel Prayer in the ledger");
  await hp(1);
  if (player.byTouch) await player.press(player.page.getByText("Ledger (1)"));
  await cast("Priest", /^Prayer/);
  await hp(181);
  await player.check("expedition-riddle");
  for (let blows = 1; blows <= 5; blows++) {
    await player.use("Attack");
    await player.until(() => player.heard("attacked").length >= blows);
    if (blows < 5) await player.see(".match-field", new RegExp(`(✓ done.*){${blows}}`));
  }
  await player.see("[aria-label=Result] h2", /Victory/);
  assert.equal(player.match.state.winner, "party");
});

atBothSizes("the expedition's heroes each choose a foe", shipped("expedition"), async (player, server) => {
  await player.begin(server, "trek");
  await player.use(/^Blood rage/);
  await player.see(".match-pool", /550\/700/);
  const last = player.card("Wolf").last();
  await player.point(last);
  await player.guidance(/Wolf: \d+ damage/);
  await player.check("expedition");
  await player.press(last);
  await player.until(() => player.heard("attacked").length > 0);
  assert.equal(player.heard("attacked")[0]?.target, player.match.state.entities.filter(({ kind }) => kind === "wolf").at(-1)?.id);
});

atBothSizes("a shop sells what can be paid for, and a pack's markup stays text", odd, async (player, server) => {
  const { page } = player;
  await player.begin(server, "market");
  await player.use("Browse");
  const shop = page.getByRole("dialog", { name: "<h1>Stall</h1>" });
  await player.press(button(shop, /^Bomb/));
  await player.see("dialog", /You have 2 coins/i);
  await player.press(button(shop, /^Crown.*not now/));
  await player.see("dialog .tone-bad", /cannot pay/);
  await player.check("shop");
  await player.press("Close");
  await player.press(/^<u>Hex<\/u>/);
  await player.guidance(/<b>Imp<\/b>: 7 damage.*<img src=x>/);
  await player.check("markup");
  assert.equal(await page.locator("body :is(img, script, i, u, s)").count(), 0);
  assert.deepEqual(player.actor().items?.map(({ name }) => name), ["bomb"]);
});
