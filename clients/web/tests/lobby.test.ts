import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import type { Locator, Page } from "playwright-core";
import { checkScreen } from "./support/browser";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { arrive, button, chooseFromMenu, codeOf, seeHeading, seeTitle } from "./support/visitor";

const rig = useRig();

/** Reads a QR code from its pixels, as a camera would. */
async function scan(page: Page, picture: Locator): Promise<string | undefined> {
  const png = [...(await picture.screenshot())];
  const { pixels, width, height } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = image;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen?.drawImage(image, 0, 0);
    return { pixels: pen?.getImageData(0, 0, width, height).data.join() ?? "", width, height };
  }, png);
  return jsQR(new Uint8ClampedArray(pixels.split(",").map(Number)), width, height)?.data;
}

async function tabTo(page: Page, target: Locator) {
  await target.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail("Tab never got there");
}

for (const size of ["phone", "desktop"] as const) {
  test(`on a ${size}, a host goes from a name through the lobby and the waiting room into a match`, async () => {
    const server = await rig.serve("--public-url", "https://play.example.org");
    await hostedBy(server, "Cy", "arena/doubles", { public: true });
    const page = await rig.device(size);
    await page.goto(server.url);
    await page.getByLabel("Your name").fill("Aki");
    await checkScreen(page, "name");
    await button(page, "Enter").click();
    await button(page, /Doubles Cy · 3 free seats Join/).waitFor();
    await seeHeading(page, "The Barrow");
    await checkScreen(page, "lobby");

    await button(page, /^The descent 1–4 players Go down/).click();
    await page.getByLabel("Mage").check();
    await page.getByLabel("Bots", { exact: true }).selectOption("1 bot");
    await page.getByLabel("Turn timer").selectOption("5 minutes");
    await page.getByLabel("List it").check();
    await checkScreen(page, "new-match");
    await button(page, "Create and invite").click();

    const seats = page.getByRole("list", { name: "Seats" });
    await seats.getByText("Aki (you) Mage").waitFor();
    await seats.getByText("Bot").waitFor();
    const link = `https://play.example.org/m/${codeOf(page)}`;
    assert.equal(await page.getByLabel("Link to this match").inputValue(), link);
    assert.equal(await scan(page, page.getByRole("img", { name: "QR code" })), link);
    const bo = await server.player("Bo");
    assert.equal((await bo.matches()).matches[0]?.match, codeOf(page));
    const match = await bo.join(codeOf(page));
    await match.chat("Ready when you are.");
    await page.getByRole("log").getByText("Ready when you are.").waitFor();
    await checkScreen(page, "waiting-room");

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await button(page, "Copy link").click();
    await page.getByText("Link copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

    await page.getByLabel("Cleric").click();
    await match.until(() => match.heroOf(0)?.kind === "cleric");
    await button(page, "Start now").click();
    await match.until(() => match.state.status === "running");
    await button(page, "Menu").click();
    await checkScreen(page, "menu");
    await button(page, "Move to another device").click();
    await page.getByLabel("Private link").waitFor();
    await checkScreen(page, "private-link");
    await button(page, "Close").click();
    await chooseFromMenu(page, "Invite friends");
    assert.equal(await page.getByLabel("Link to this match").inputValue(), link);
    await checkScreen(page, "invite");
  });
}

test("the keyboard alone makes a match on its terms, and gives it up", async () => {
  const server = await rig.serve(...listsPack);
  const page = await rig.device();
  const choose = async (target: Locator, key = "Enter") => {
    await tabTo(page, target);
    await page.keyboard.press(key);
  };
  await page.goto(server.url);
  await seeHeading(page, "Choose a name");
  await page.keyboard.type("Aki\n");
  await choose(button(page, /^Joust/));
  await page.getByRole("dialog").getByText("Two knights, <b>one</b> lane.").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  // The focus is back on the game.
  await page.keyboard.press("Enter");
  await choose(page.getByLabel("Bots", { exact: true }), "ArrowDown");
  await choose(page.getByLabel("Turn timer"), "End");
  await choose(button(page, "Play"));
  await seeTitle(page, "Your turn");
  const match = await (await server.player("Watcher")).spectate(codeOf(page));
  assert.deepEqual(match.state.controls, ["player", "bot"]);
  assert((match.clockOf(0)?.turn_ms ?? 0) > 23 * 3_600_000);

  await choose(button(page, "Menu"));
  await choose(button(page, "Resign"));
  await seeHeading(page, "Resign?");
  await choose(button(page, "Resign"));
  await seeTitle(page, "Defeat");
});

test("the lobby finds a quick match, one's own match, an open one, and one by its code", async () => {
  const server = await rig.serve(...listsPack);
  const quick = await (await server.player("Bo")).quickMatch("joust");
  const page = await rig.device();
  await arrive(page, server.url, "Aki");
  await button(page, /^Joust 2 players/).click();
  await button(page, "Quick match").click();
  await seeTitle(page, "Bo's turn");
  assert.equal(codeOf(page), quick.code);

  await chooseFromMenu(page, "Leave, and keep my seat");
  await quick.until(() => quick.hasStandIn(1));
  await button(page, /Joust.*Carry on/).click();
  await quick.until(() => quick.controlOf(1) === "player");

  const open = await hostedBy(server, "Cy", "hunt", { public: true });
  await page.goBack();
  await button(page, "Watch Hunt").click();
  await button(page, "Take a seat").click();
  await open.until(() => open.playerAt(1)?.name === "Aki");
  await button(page, "Leave").click();
  await open.until(() => open.players.length === 1);

  await page.getByLabel("Have a code?").fill(` ${open.code.toLowerCase()} `);
  await page.keyboard.press("Enter");
  await button(page, "Add bots and start").click();
  await page.getByText("A match is started by its creator").waitFor();
});
