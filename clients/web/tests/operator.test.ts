import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { checkBothSizes } from "./support/browser";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { arrive, button, chooseFromMenu, seeHeading, seeTitle } from "./support/visitor";

const rig = useRig();
const token = "the-operators-own-secret";
const flags = [...listsPack, "--http", "127.0.0.1:0", "--admin-token", token];

function link(page: Page, name: string | RegExp) {
  return page.getByRole("link", { name, exact: true });
}

function seeSteps(page: Page, text: string) {
  return page.getByRole("region", { name: "Replay controls" }).getByText(text, { exact: true }).waitFor();
}

async function signIn(page: Page, typed: string) {
  await page.getByLabel("Admin token").fill(typed);
  await page.keyboard.press("Enter");
}

async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a player marks a match and its replay, and the operator finds it by name and opens a mark at its step", async () => {
  const server = await rig.serve(...flags);
  await hostedBy(server, "Cy", "hunt");
  const match = await hostedBy(server, "Aki", "joust");
  const page = await rig.device();
  await arrive(page, `${server.url}/m/${match.code}`, "Bo <i>");
  await match.nextTurn();
  await match.command({ kind: "move", dir: "e" });
  await seeTitle(page, "Your turn");
  await chooseFromMenu(page, "Something went wrong here");
  await page.keyboard.type("I hit <b>too</b> hard");
  await checkBothSizes(page, "mark");
  await page.keyboard.press("Enter");
  await page.getByText("Marked.").waitFor();
  await match.resign();
  await button(page, "Watch the replay").click();
  await button(page, "Something went wrong here").waitFor();
  await checkBothSizes(page, "mark-replay");
  await button(page, "Something went wrong here").click();
  await button(page, "Mark step 1").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await button(page, "Menu").click();
  assert.match(await download(page, "Save the recording"), /joust/);

  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto(`${await server.httpUrl()}/admin`);
  await signIn(page, "a-guess-that-is-wrong");
  await page.getByRole("alert").waitFor();
  await checkBothSizes(page, "admin-sign-in");
  await signIn(page, token);
  await page.getByText("2 found").waitFor();
  await checkBothSizes(page, "admin-matches");
  await page.getByLabel("When").selectOption("Between…");
  await page.getByLabel("From").fill("2020-01-01T00:00");
  await page.getByLabel("To", { exact: true }).fill("2999-01-01T00:00");
  await page.getByLabel("Outcome").fill("red");
  await page.getByLabel("Player").fill("bo");
  await page.keyboard.press("Enter");
  await page.getByText("1 found").waitFor();
  await checkBothSizes(page, "admin-search");
  await link(page, /Joust.*Bo <i>.*Team red won.*2 marks/).press("Enter");
  await seeHeading(page, "Players");
  assert.match(await download(page, "Download"), /I hit <b>too<\/b> hard/);

  await link(page, "Marks").press("Enter");
  await seeHeading(page, "Marks");
  await link(page, /No note.*Step 1/).waitFor();
  await checkBothSizes(page, "admin-marks");
  await link(page, /I hit <b>too<\/b> hard/).press("Enter");
  await seeSteps(page, "2 / 3");
  await page.getByText("Bo <i> marked this step: I hit <b>too</b> hard").waitFor();
  await checkBothSizes(page, "admin-mark");

  assert(![...urls, page.url()].some((url) => url.includes(token)));
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length), 0);
  await page.reload();
  await signIn(page, token);
  await seeSteps(page, "2 / 3");
});

test("the operator watches a match live, bans a player, ends the match and reads the server's health", async () => {
  const server = await rig.serve(...flags);
  const aki = await hostedBy(server, "Aki", "joust");
  const bo = await (await server.player("Bo")).join(aki.code);
  const page = await rig.device();
  await page.goto(`${await server.httpUrl()}/admin#match=${aki.code}`);
  await signIn(page, token);
  await link(page, "Watch live").waitFor();
  await checkBothSizes(page, "admin-match");
  await link(page, "Watch live").click();
  await button(page, "● Live").waitFor();
  await aki.command({ kind: "wait" });
  await bo.command({ kind: "wait" });
  await seeSteps(page, "3 / 3");
  await checkBothSizes(page, "admin-live");

  await link(page, "Details").click();
  await button(page, "Kick or ban Bo").click();
  await page.getByLabel("For how long").selectOption("Until I lift it (a ban)");
  await checkBothSizes(page, "admin-kick");
  await button(page, "Ban").click();
  await assert.rejects(bo.until(() => false));
  await button(page, "End").click();
  await page.getByLabel("Winner").selectOption("Team blue");
  await checkBothSizes(page, "admin-end");
  await button(page, "End the match").click();
  await aki.until(() => aki.state.winner === "blue");

  await link(page, "Server").click();
  await page.getByText("Ready", { exact: true }).waitFor();
  await page.getByText("Bo banned").waitFor();
  await checkBothSizes(page, "admin-server");
  await button(page, "Let back in: Bo").click();
  await page.getByText("Nobody.").waitFor();
  await button(page, "Sign out").click();
  await seeHeading(page, "Operator");
});
