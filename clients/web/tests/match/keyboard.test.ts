import assert from "node:assert/strict";
import { test } from "node:test";
import { sourcePath } from "../support/programs";
import { useRig } from "../support/rig";
import { Player } from "./player";
import { odd, shipped } from "./table";

const rig = useRig();

async function begin(pack: string, scenario: string) {
  const player = new Player(await rig.device());
  await player.begin(await rig.serve("--pack", sourcePath(pack)), scenario);
  await player.headline(/Your turn/);
  const keys = async (...names: string[]) => {
    for (const name of names) await player.page.keyboard.press(name);
  };
  return { player, keys };
}

test("keys alone choose a unit, march it, undo that, and end a phase", async () => {
  const { player, keys } = await begin(shipped("tactics"), "siege");
  const pikeman = () => player.actor("heron_pikeman").at.join();
  await keys("]", "ArrowRight", "ArrowRight", "ArrowUp", "Enter");
  await player.see(".match-commands", /Undo move/);
  assert.equal(pikeman(), "5,3");
  await keys("Escape");
  await player.until(() => pikeman() === "3,4");
  await keys("e");
  await player.see("dialog", /End the turn/);
  await keys("Enter");
  await player.until(() => player.match.state.round === 2);
});

test("keys alone shop, aim and win, and Tab reaches the skills", async () => {
  const { player, keys } = await begin(odd, "market");
  const imps = () => player.match.state.entities.filter(({ kind }) => kind === "imp").map(({ hp }) => hp);
  const isOnBrowse = () => player.page.evaluate(() => document.activeElement?.matches(".match-thing"));
  for (let tabs = 0; tabs < 20 && !(await isOnBrowse()); tabs++) await keys("Tab");
  await keys("Enter");
  await player.see("dialog", /Stall/);
  await keys("Tab", "Enter");
  await player.see("dialog", /You have 2/);
  await keys("Escape", "a", "]", "Enter");
  await player.until(() => imps().join() === "12,0");
  await player.see(".match [role=log]", /dies/);
  await keys("2");
  await player.see(".match [role=log]", /for 7/);
  await keys("f");
  await player.see("[aria-label=Result] h2", /Victory/);
});
