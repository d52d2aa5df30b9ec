import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkBothSizes } from "./support/browser";
import { tempFolder } from "./support/programs";
import { hostedBy, listsPack, useRig } from "./support/rig";
import { slowLink } from "./support/slow_link";
import { arrive, button, chooseFromMenu, seeHeading, seeTitle } from "./support/visitor";

const rig = useRig();

function jwtFor(name: string, secret: string): string {
  const part = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const signed = `${part({ alg: "HS256" })}.${part({ sub: name, name, exp: Math.floor(Date.now() / 1000) + 3600 })}`;
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

test("a link takes a name the first time, then nothing, and one tap where there is a class to choose", async () => {
  const server = await rig.serve(...listsPack);
  const page = await rig.device("phone");
  const first = await hostedBy(server, "Aki", "joust");
  await arrive(page, `${server.url}/m/${first.code}`, "Bo");
  await seeTitle(page, "Aki's turn");

  const second = await hostedBy(server, "Cy", "joust");
  await page.goto(`${server.url}/m/${second.code.toLowerCase()}`);
  await seeTitle(page, "Cy's turn");

  const third = await hostedBy(server, "Di", "melee", { bots: 1 });
  await page.goto(`${server.url}/m/${third.code}`);
  await page.getByText("Has <i>few</i> HP.").waitFor();
  await checkBothSizes(page, "class");
  await button(page, /^Mage/).tap();
  await third.until(() => third.state.status === "running");
  assert.equal(third.heroOf(1)?.kind, "mage");
});

test("a wrong code says so, and a full match can be watched, also after a reload", async () => {
  const server = await rig.serve(...listsPack);
  const page = await rig.device("phone");
  await arrive(page, `${server.url}/m/NOSUCH22`, "Bo");
  await seeHeading(page, "No such match");

  const match = await hostedBy(server, "Aki", "joust", { bots: 1 });
  await page.goto(`${server.url}/m/${match.code}`);
  await seeHeading(page, "No seat for you");
  await checkBothSizes(page, "full");
  await button(page, "Watch").click();
  await match.until(() => match.presence?.spectators === 1);
  await page.reload();
  await seeTitle(page, "Aki's turn");
  await button(page, "Menu").click();
  assert.equal(await button(page, "Resign").count(), 0);
});

test("a password is asked for once, and a wrong one is refused", async () => {
  const server = await rig.serve(...listsPack, "--password", "open sesame");
  const page = await rig.device("phone");
  await arrive(page, server.url, "Aki");
  await page.getByLabel("Password").fill("barley");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("That is not this server's password.").waitFor();
  await checkBothSizes(page, "password");
  await page.getByLabel("Password").fill("open sesame");
  await page.keyboard.press("Enter");
  await seeTitle(page, "Lobby");
  await page.reload();
  await button(page, "Aki: change player").waitFor();
});

test("a server for accounts takes a token from the form or from the link", async () => {
  const secret = "a secret of more than thirty-two bytes";
  const key = join(tempFolder(), "key");
  writeFileSync(key, secret);
  const server = await rig.serve(...listsPack, "--jwt-key", key);
  const aki = await rig.device();
  await arrive(aki, server.url, "Guest");
  await aki.getByLabel("Token").fill(jwtFor("Aki", secret));
  await checkBothSizes(aki, "token");
  await aki.keyboard.press("Enter");
  await button(aki, /^Joust/).click();
  await button(aki, "Create and invite").click();
  const link = await aki.getByLabel("Link to this match").inputValue();

  const bo = await rig.device();
  await bo.goto(`${link}#token=${jwtFor("Bo", secret)}`);
  await seeTitle(bo, "Aki's turn");
  assert.equal(bo.url(), link);
  await bo.reload();
  await seeTitle(bo, "Aki's turn");
});

test("a backend's ticket gives its seat, and leaves the address bar", async () => {
  const serviceToken = "a-token-that-only-this-test-knows";
  const server = await rig.serve(...listsPack, "--no-create", "--http", "127.0.0.1:0", "--service-token", serviceToken);
  const order = { method: "POST", headers: { Authorization: `Bearer ${serviceToken}` }, body: '{"scenario":"joust"}' };
  const answer = await fetch(`${await server.httpUrl()}/v1/matches`, order);
  const { match, tickets } = (await answer.json()) as { match: string; tickets: [string, string] };
  const link = `${server.url}/m/${match}`;
  await (await server.player("Aki")).join(match, { ticket: tickets[0] });
  const page = await rig.device();
  await arrive(page, `${link}#ticket=${tickets[1]}`, "Bo");
  await seeTitle(page, "Aki's turn");
  assert.equal(page.url(), link);
  await page.reload();
  await chooseFromMenu(page, "Leave, and keep my seat");
  await page.getByText("On this server you join a match by its link or code.").waitFor();
  await checkBothSizes(page, "locked-lobby");
});

test("a private link carries the seat once, and its secret reaches no address and no log", async () => {
  const server = await rig.serve(...listsPack, "--log-level", "debug");
  const desk = await rig.device();
  await arrive(desk, server.url, "Aki");
  await button(desk, /^March/).click();
  await button(desk, "Create and invite").click();
  await button(desk, "Start now").click();
  await chooseFromMenu(desk, "Move to another device");
  const link = await desk.getByLabel("Private link").inputValue();
  const secret = /#seat=\w{8}-([\w-]{19})$/.exec(link)?.[1];
  assert(secret, link);

  const phone = await rig.device("phone");
  const sent: string[] = [];
  phone.on("request", (request) => sent.push(request.url(), JSON.stringify(request.headers())));
  phone.on("websocket", (socket) => sent.push(socket.url()));
  await phone.goto(link);
  await seeHeading(phone, "Bring your seat here");
  sent.push(phone.url());
  await phone.reload();
  await phone.getByLabel("Your name").fill("Aki");
  await phone.keyboard.press("Enter");
  await seeTitle(phone, "Your turn");
  assert(![...sent, phone.url(), server.log].join().includes(secret));

  await seeHeading(desk, "Playing elsewhere");
  await checkBothSizes(desk, "elsewhere");
  // The match has a free seat, which the old device must not take.
  await desk.reload();
  await seeHeading(desk, "No seat for you");
  await desk.goto(link);
  await seeHeading(desk, "That link gives no seat");
});

test("a second tab takes the seat, and the first can take it back", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "joust");
  const first = await rig.device();
  await arrive(first, `${server.url}/m/${match.code}`, "Bo");
  await seeTitle(first, "Aki's turn");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await button(first, "Play here").click();
  await seeHeading(second, "Playing elsewhere");
  await seeTitle(first, "Aki's turn");
});

test("a server that has lost its store is entered again under the same name", async () => {
  const server = await rig.serve(...listsPack);
  const match = await hostedBy(server, "Aki", "joust");
  const page = await rig.device();
  await arrive(page, `${server.url}/m/${match.code}`, "Bo");
  await seeTitle(page, "Aki's turn");
  await server.restart("memory");
  await seeHeading(page, "No such match");
  await button(page, "Go to the lobby").click();
  await button(page, "Bo: change player").waitFor();
});

for (const slow of ["matches", "join"]) {
  test(`Back leads to the lobby while the answer to ${slow} is still on its way`, async () => {
    const server = await rig.serve(...listsPack);
    const host = await hostedBy(server, "Cy", "hunt");
    const page = await rig.device();
    const wire = await slowLink(page);
    await arrive(page, server.url, "Aki");
    await page.getByLabel("Have a code?").fill(host.code);
    const held = wire.holdFrom(({ type, match }) => type === slow && match === host.code);
    await page.keyboard.press("Enter");
    await held;
    if (slow === "join") await host.until(() => host.players.length === 2);

    await page.goBack();
    wire.release();
    await seeHeading(page, "Lobby");
    await host.until(() => host.players.length === 1);
    assert.equal(new URL(page.url()).pathname, "/");
    assert.equal(wire.sent.filter(({ type }) => type === "join").length, slow === "join" ? 1 : 0);
  });
}
