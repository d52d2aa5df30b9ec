import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBothSizes } from "./support/browser";
import { terminalPlayer, windowPlayer } from "./support/native";
import { listsPack, useRig } from "./support/rig";
import { arrive, button, codeOf, seeTitle } from "./support/visitor";

const rig = useRig();

test("a browser, a window and a terminal fell an ogre together, through a server restart and a reload", async () => {
  const server = await rig.serve(...listsPack);
  const aki = await rig.device();
  await arrive(aki, server.url, "Aki");
  await button(aki, /^Hunt/).click();
  await button(aki, "Create and invite").click();
  const seats = aki.getByRole("list", { name: "Seats" });
  await seats.waitFor();
  const joining = ["--connect", server.address, "--join", codeOf(aki)];
  const bo = await windowPlayer(...joining, "--name", "Bo");
  rig.atEnd(() => bo.stop());
  await seats.getByText("Bo", { exact: true }).waitFor();
  const cy = await terminalPlayer(...joining, "--name", "Cy");
  rig.atEnd(() => cy.stop());

  const match = await (await server.player("Watcher")).spectate(codeOf(aki));
  const blows: [seat: number | undefined, hp: number][] = [];
  const strike = async (press: () => Promise<unknown>) => {
    const ogre = () => match.state.entities.find(({ kind }) => kind === "ogre")?.hp ?? 0;
    await match.until(() => match.state.turn);
    const [seat, before] = [match.state.turn?.seat, ogre()];
    await press();
    await match.until(() => ogre() !== before);
    blows.push([seat, ogre()]);
  };

  await seeTitle(aki, "Your turn");
  await strike(() => aki.keyboard.press("ArrowRight"));
  await bo.see(/Your turn/);
  await strike(() => bo.press("Left"));

  await server.crash();
  await aki.getByText("Reconnecting… Your seat is kept.").waitFor();
  await Promise.all([seeTitle(aki, "Reconnecting"), bo.see(/Reconnecting/), cy.see(/Reconnecting/)]);
  await checkBothSizes(aki, "reconnecting");
  await server.restart();
  await Promise.all([seeTitle(aki, "Cy's turn"), bo.see(/Cy's turn/), cy.see(/Connected again/)]);

  await cy.press("t", "back again", "Enter");
  await aki.getByRole("log", { name: "Chat" }).getByText("back again").waitFor();
  await strike(() => cy.press("Down"));
  await aki.reload();
  await seeTitle(aki, "Your turn");
  await strike(() => aki.keyboard.press("ArrowRight"));
  await bo.see(/Your turn/);
  await strike(() => bo.press("Left"));

  await Promise.all([seeTitle(aki, "Victory"), bo.see(/Victory/), cy.see(/Victory/)]);
  assert.deepEqual(blows, [[0, 77], [1, 57], [2, 37], [0, 17], [1, 0]]);
});
