import assert from "node:assert/strict";
import type { Cell } from "fray-client";
import type { Locator } from "playwright-core";
import { button } from "../support/visitor";
import type { Player } from "./player";
import { shipped, useTable } from "./table";

const atBothSizes = useTable();

async function touchOf(target: Locator, [right, down]: Cell = [0, 0]) {
  const box = await target.boundingBox();
  assert(box);
  return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
}

/** Holds west and the first skill, with two fingers or two keys. Gives a function that lets go. */
async function holdWestAnd({ page, byTouch }: Player, skill: RegExp): Promise<() => Promise<unknown>> {
  if (!byTouch) {
    for (const key of ["ArrowLeft", "1"]) await page.keyboard.down(key);
    return () => Promise.all(["ArrowLeft", "1"].map((key) => page.keyboard.up(key)));
  }
  const touches = [await touchOf(page.getByRole("img", { name: "Stick" }), [-40, 0]), await touchOf(button(page, skill))];
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: touches.map((touch, id) => ({ ...touch, id })) });
  return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

for (const [scenario, hero, skill] of [["sortie", "Fighter", /^Cannon/], ["swarm", undefined, /^Deflector/]] as const) {
  atBothSizes(`in ${scenario} a ship steers and uses a skill for as long as both are held`, shipped("barrage"), async (player, server) => {
    await player.begin(server, scenario, { bots: hero ? 1 : 0 }, hero);
    const { id, at } = player.actor();
    const held = () => player.match.myOrders?.held;
    const letGo = await holdWestAnd(player, skill);
    await player.until(() => held()?.dir === "w" && held()?.slots?.[0] === 0);
    await player.until(() => player.actor().at[0] < at[0] && player.heard("cast").some((cast) => cast.id === id));
    await letGo();
    await player.until(() => !held()?.dir && !held()?.slots?.length);
    await player.check(scenario);
  });
}
