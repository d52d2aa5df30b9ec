import { test } from "node:test";
import type { Fields, Match } from "fray-client";
import { sourcePath } from "../support/programs";
import { useRig } from "../support/rig";
import type { Server } from "../support/server";
import { Player } from "./player";

export const shipped = (pack: string): string => `server/packs/${pack}`;
export const odd = "clients/web/tests/match/odd";

/** Gives a way to declare a test that runs on a phone and on a desktop, with a server that has one pack. */
export function useTable() {
  const rig = useRig();
  return (name: string, pack: string, play: (player: Player, server: Server) => Promise<void>) => {
    for (const size of ["phone", "desktop"] as const) {
      test(`on a ${size}, ${name}`, async () => play(new Player(await rig.device(size)), await rig.serve("--pack", sourcePath(pack))));
    }
  };
}

/** The page has the first seat, and Bo, who has no page, the second. */
export async function withBo(player: Player, server: Server, scenario: string, terms: Fields<"create", "scenario"> = {}, hero?: string): Promise<Match> {
  const client = await server.player("Bo");
  const bo = await client.join(await client.create(scenario, { seed: 1, ...terms }), { seat: 1 });
  await player.join(server, bo.code, hero);
  return bo;
}
