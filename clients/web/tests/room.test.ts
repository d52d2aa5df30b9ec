import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { ChatMessage } from "fray-client";
import { checkBothSizes } from "./support/browser";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { arrive, button, chooseFromMenu, codeOf, seeTitle } from "./support/visitor";

const rig = useRig();

test("names and chat stay text, unread lines are counted, and typing is not taken for commands", async () => {
  const markup = '<img src=x onerror="document.title=1">';
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, markup, "melee");
  const page = await rig.device("phone");
  await arrive(page, `${server.url}/m/${match.code}`, "Bo");
  await page.getByRole("list", { name: "Seats" }).getByText(markup).waitFor();
  await checkBothSizes(page, "waiting-guest");
  await match.start({ bots: true });
  await button(page, "Menu").waitFor();
  await match.command({ kind: "wait" });
  await seeTitle(page, "Your turn");
  const tick = match.state.tick;

  await match.chat("<script>alert(1)</script>");
  await button(page, "Chat, 1 unread").tap();
  await page.getByRole("dialog").getByRole("log").getByText(`${markup}: <script>alert(1)</script>`).waitFor();
  assert.equal(await page.locator("body img[src=x], body script").count(), 0);
  const heard = new Promise<ChatMessage>((resolve) => match.on("chat", resolve));
  await page.keyboard.type("hjkl. やあ\n");
  assert.equal((await heard).text, "hjkl. やあ");
  assert.equal(match.state.tick, tick);

  await page.getByLabel("Team", { exact: true }).check();
  await page.getByRole("textbox", { name: "Message" }).fill("for us");
  await button(page, "Send").tap();
  await page.getByRole("dialog").getByText("Bo (team): for us").waitFor();
  await checkBothSizes(page, "chat");
});

test("the menu pauses, resigns, saves the recording and starts a rematch", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "joust");
  const page = await rig.device("phone");
  await arrive(page, `${server.url}/m/${match.code}`, "Bo");
  await chooseFromMenu(page, "Pause");
  await match.until(() => match.paused);
  await page.getByText("The match is paused.").waitFor();
  await checkBothSizes(page, "paused");
  await button(page.getByRole("status"), "Resume").click();
  await match.until(() => !match.paused);

  await chooseFromMenu(page, "Resign");
  await checkBothSizes(page, "resign");
  await button(page, "Resign").click();
  await seeTitle(page, "Defeat");
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the recording").click()]);
  assert.equal(download.suggestedFilename(), `${match.code}.fray`);
  assert.equal(readFileSync(await download.path(), "utf8"), await match.recording());

  const next = await match.rematch();
  await page.getByText("Aki wants a rematch.").waitFor();
  await checkBothSizes(page, "ending");
  await button(page, "Rematch").click();
  await seeTitle(page, "Aki's turn");
  assert.equal(codeOf(page), next.code);
});

test("the title and, if asked for, a notification tell a player who looks elsewhere of their turn", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "joust");
  const page = await rig.device();
  // A headless browser shows no notifications, and its pages always have the focus.
  await page.addInitScript(() => {
    const shown: string[] = [];
    class Recorded {
      static permission = "granted";
      static requestPermission = () => Promise.resolve("granted");
      constructor(title: string) {
        shown.push(title);
      }
      close() {
        shown.push("closed");
      }
    }
    Object.assign(window, { Notification: Recorded, shown });
    document.hasFocus = () => false;
  });
  await arrive(page, `${server.url}/m/${match.code}`, "Bo");
  await seeTitle(page, "Aki's turn");
  await match.command({ kind: "wait" });
  await seeTitle(page, "● Your turn · Joust · Fray");
  assert.deepEqual(await page.evaluate("shown"), []);

  await page.keyboard.press(".");
  await seeTitle(page, "Aki's turn");
  await button(page, "Menu").click();
  await page.getByLabel("Notify me").check();
  await match.command({ kind: "wait" });
  await seeTitle(page, "Your turn");
  await match.resign();
  await seeTitle(page, "Victory");
  assert.deepEqual(await page.evaluate("shown"), ["Your turn", "closed"]);
});
