import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBothSizes } from "./support/browser";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { arrive, button, chooseFromMenu, codeOf, seeTitle } from "./support/visitor";

const rig = useRig();

test("a player keeps two matches that take days, is called from one to the other, and reads what was said", async () => {
  const server = await rig.serve(...listsPack);
  const page = await rig.device("phone");
  // A headless browser shows no notifications, and its pages always have the focus.
  await page.addInitScript(`
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor() { window.latest = this; }
      close() {}
    };
    document.hasFocus = () => false;`);
  await arrive(page, server.url, "Aki");
  await button(page, /^Joust 2 players/).click();
  await page.getByLabel("Turn timer").selectOption("3 days");
  await checkBothSizes(page, "days-new");
  await button(page, "Create and invite").click();
  await page.waitForURL(/\/m\//);
  const code = codeOf(page);
  await checkBothSizes(page, "days-waiting");
  await button(page, "Wait in the lobby, and keep my seat").click();
  await button(page, /Joust Not started/).waitFor();
  await page.getByLabel("Notify me").check();

  const first = await (await server.player("Bo")).join(code);
  await seeTitle(page, "(1) Lobby");
  await first.chat("Good <b>luck</b>");
  await button(page, /Joust Your turn.*(2d 23h|3d 0h) left/).waitFor();
  await page.evaluate("latest.onclick()");
  await button(page, "Chat, 1 unread").click();
  await page.getByRole("log", { name: "Chat" }).getByText("Good <b>luck</b>").waitFor();
  await checkBothSizes(page, "days-chat");
  await page.keyboard.press("Escape");
  await button(page, "Menu").click();
  await page.getByText(/It is safe to leave.* you have (2d 23h|3d 0h)/).waitFor();
  await checkBothSizes(page, "days-menu");
  await button(page, "Leave, and keep my seat").click();
  await first.until(() => !first.isConnected(0));
  assert(first.hasOpenTurn(0) && !first.hasStandIn(0));

  const second = await hostedBy(server, "Cy", "march", { timer: { turn_ms: 4 * 3_600_000 } });
  await page.goto(`${server.url}/m/${second.code}`);
  await button(page, "1 other match waits for you").waitFor();
  await seeTitle(page, "(1) ");
  await checkBothSizes(page, "days-match");
  await chooseFromMenu(page, "Leave, and keep my seat");
  await page.getByText(/Waiting for Cy/).waitFor();
  assert.match(await page.getByRole("region", { name: "Your matches" }).innerText(), /Joust[^]*March/);
  await checkBothSizes(page, "days-lobby");

  await button(page, /Joust Your turn/).click();
  await button(page, "Chat").waitFor();
  await second.command({ kind: "wait" });
  await page.getByText("Your turn in another match: March.").waitFor();
  await button(page, "1 other match waits for you").click();
  await checkBothSizes(page, "days-others");
  await button(page, /March Your turn/).click();
  await seeTitle(page, "Your turn · March");

  await first.resign();
  await chooseFromMenu(page, "Leave, and keep my seat");
  await button(page, /Joust You won/).waitFor();
});
