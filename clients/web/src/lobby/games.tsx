import type { Client, ScenarioInfo } from "fray-client";
import { counted } from "fray-client/words";
import { useState } from "preact/hooks";
import { titleOf } from "./class_picker";
import { Diorama, packOf } from "./diorama";
import { NewMatch } from "./new_match";

export function Games({ client, scenarios }: { client: Client; scenarios: ScenarioInfo[] }) {
  const [chosen, setChosen] = useState<ScenarioInfo>();
  const packs = [...new Map(scenarios.map(({ name, pack_title }) => [packOf(name), pack_title ?? ""]))];
  return (
    <section class="stack" aria-labelledby="games">
      <h2 id="games">Start a match</h2>
      {packs.length === 0 && <p class="dim">On this server you join a match by its link or code.</p>}
      <div class="lobby-packs">
        {packs.map(([pack, title]) => (
          <div key={pack} class="lobby-pack">
            <div class="lobby-cover">
              <Diorama name={pack} />
              <h3>{titleOf({ title, name: pack })}</h3>
            </div>
            <ul>
              {scenarios
                .filter(({ name }) => packOf(name) === pack)
                .map((scenario) => (
                  <li key={scenario.name}>
                    <button type="button" class="lobby-game" onClick={() => setChosen(scenario)}>
                      <strong>{titleOf(scenario)}</strong> <span class="lobby-seats">{seatsText(scenario)}</span>{" "}
                      <span class="lobby-blurb dim small">{scenario.description}</span>
                    </button>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </div>
      {chosen && <NewMatch client={client} scenario={chosen} onClose={() => setChosen(undefined)} />}
    </section>
  );
}

function seatsText({ seats, min_seats }: ScenarioInfo): string {
  if (seats === 1) return "Solo";
  return (min_seats > 0 && min_seats < seats ? `${min_seats}–` : "") + counted(seats, "player");
}
