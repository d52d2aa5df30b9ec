// Writes protocol/conformance anew: FRAY_BIN=… npm run record -w typescript
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { FOLDER, type Stream } from "./format.js";
import { links } from "./links.js";
import { play, watch, type Played, type Watched } from "./matches.js";

const pack = "tests/view/everything";
const signs = "clients/typescript/test/conformance/signs";

const played: Record<string, Played> = {
  ordered: { about: "Ordered turns, with a party against one actor.", pack, scenario: "open", seed: 1, commands: 20 },
  fog: { about: "Ordered turns under fog, with doors and orders.", pack, scenario: "dark", seed: 2, commands: 24 },
  loose: { about: "Loose turns under fog, with several turns open.", pack, scenario: "loose", seed: 3, commands: 16 },
  phases: { about: "Phases, with marches and changing terrain.", pack, scenario: "phases", seed: 2, commands: 24 },
  simultaneous: { about: "Simultaneous turns with reserves, and no map.", pack, scenario: "sealed", seed: 1, commands: 24 },
  zones: { about: "Cards, equipment and variables.", pack, scenario: "own_open", seed: 2, commands: 5 },
  pool: { about: "A party that shares its HP.", pack: "server/packs/expedition", scenario: "trek", seed: 1, commands: 5 },
  markers: { about: "A map's markers, found under fog.", pack: signs, scenario: "corridor", seed: 1, commands: 24 },
};

const replays = "tests/replays/v2";
const watched: Record<string, Watched> = {
  real_time: { about: "Real time, with shots in flight.", recording: `${replays}/barrage/sortie-1.fray`, team: "", from: 20, steps: 12 },
  continues: { about: "Deaths, continues and revivals.", recording: `${replays}/gamut/last_stand-19.fray`, team: "", from: 0, steps: 30 },
};

function write(path: string, { heading, steps }: Stream<unknown>): void {
  writeFileSync(join(FOLDER, `${path}.jsonl`), [heading, ...steps].map((line) => `${JSON.stringify(line)}\n`).join(""));
}

for (const [name, script] of Object.entries(links)) write(`links/${name}`, script);
for (const [name, plan] of Object.entries(played)) write(`matches/${name}`, await play(plan));
for (const [name, plan] of Object.entries(watched)) write(`matches/${name}`, await watch(plan));
