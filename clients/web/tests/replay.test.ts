import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { checkScreen } from "./support/browser";
import { Program, programPath, tempFolder } from "./support/programs";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { arrive, button, chooseFromMenu, codeOf, seeTitle } from "./support/visitor";

const rig = useRig();

function seeStep(page: Page, step: number) {
  return page.getByRole("region", { name: "Replay controls" }).getByText(new RegExp(`^${step} / `)).waitFor();
}

for (const size of ["phone", "desktop"] as const) {
  test(`on a ${size}, the link of \`fray replay watch\` plays, scrubs, changes the view, links to a step and forks`, async () => {
    const server = await rig.serve(...listsPack);
    const aki = await hostedBy(server, "Aki", "joust");
    const bo = await (await server.player("Bo")).join(aki.code);
    await aki.command({ kind: "move", dir: "e" });
    await bo.command({ kind: "wait" });
    await aki.command({ kind: "wait" });
    await bo.command({ kind: "move", dir: "w" });
    await aki.command({ kind: "move", dir: "e" });
    const file = join(tempFolder(), "joust.fray");
    writeFileSync(file, await aki.recording());
    const watcher = new Program(programPath("fray"), ["replay", "watch", file, "--page", resolve("build/page")]);
    rig.atEnd(() => watcher.stop());
    await watcher.nextLine();

    const page = await rig.device(size);
    await page.goto((await watcher.nextLine()).replace("open ", ""));
    await seeStep(page, 1);
    await page.getByLabel("Speed").selectOption("32×");
    await button(page, "Play").click();
    await seeStep(page, 6);
    await button(page, "Step back").click();
    await seeStep(page, 5);
    await page.keyboard.press("ArrowLeft");
    await seeStep(page, 4);
    await page.getByRole("slider", { name: "Step" }).fill("2");
    await button(page, "Step on").click();
    await page.getByLabel("View", { exact: true }).selectOption("Team red");
    await page.waitForURL(/#watch&step=3&view=red$/);
    await checkScreen(page, "replay");
    await button(page, "Link to this step").click();
    await checkScreen(page, "step-link");
    const link = await page.getByLabel("Link to this step and view").inputValue();

    await page.goto("about:blank");
    await page.goto(link);
    await seeStep(page, 3);
    assert.equal(await page.getByLabel("View", { exact: true }).inputValue(), "red");
    const recorded = codeOf(page);
    await button(page, "Fork").click();
    await checkScreen(page, "fork");
    await button(page, "Start the fork").click();
    await seeTitle(page, "Your turn");
    assert.notEqual(codeOf(page), recorded);
    await page.reload();
    await seeTitle(page, "Your turn");
    // At that step, red has had one blow of the two that fell it.
    await page.keyboard.press("ArrowRight");
    await seeTitle(page, "Victory");
  });
}

test("a match in real time is replayed to its end", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "vigil");
  await match.until(() => match.state.status === "finished");
  const page = await rig.device();
  await page.goto(`${server.url}/m/${match.code}#watch`);
  await seeStep(page, 1);
  await page.keyboard.press("Space");
  const steps = await page.getByRole("slider", { name: "Step" }).getAttribute("max");
  assert(Number(steps) > 1);
  await seeStep(page, Number(steps));
  await button(page, "Play").waitFor();
});

test("a player goes from the result to the replay, and a visitor watches bots play", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "joust");
  const page = await rig.device();
  await arrive(page, `${server.url}/m/${match.code}`, "Bo");
  await seeTitle(page, "Aki's turn");
  await match.resign();
  await button(page, "Watch the replay").click();
  await seeStep(page, 1);
  assert.equal(codeOf(page), match.code);

  await chooseFromMenu(page, "Leave");
  await button(page, /^Joust 2 players/).click();
  await button(page, "Watch bots").click();
  await page.getByRole("region", { name: "Result" }).waitFor();
  assert.match(page.url(), /#spectate$/);
  assert.equal(await button(page, "Rematch").count(), 0);
});
