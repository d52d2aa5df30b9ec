import type { Client, MatchInfo, ScenarioInfo } from "fray-client";
import { joined } from "fray-client/words";
import type { App } from "../app/app";
import { ClassText, titleOf } from "../lobby/class_picker";
import { packOf } from "../lobby/diorama";
import { Button, Icon, useOneAtATime } from "../ui";
import { Card } from "./card";

interface ClassChoiceProps {
  app: App;
  client: Client;
  info: MatchInfo;
  scenario: ScenarioInfo;
}

/** One tap chooses a class and takes the seat. */
export function ClassChoice({ app, client, info, scenario }: ClassChoiceProps) {
  const run = useOneAtATime();
  const names = joined(info.players.map(({ name }) => name));
  return (
    <Card title={titleOf(scenario)} picture={packOf(scenario.name)}>
      <p class="dim">{joined([scenario.description, names && `With ${names}.`], " ")}</p>
      <fieldset class="choices">
        <legend class="legend">Choose a class to join</legend>
        {scenario.classes.map((hero) => (
          <button key={hero.name} type="button" class="choice" onClick={() => run(() => client.join(info.match, { class: hero.name }))}>
            <ClassText info={hero} />
            <Icon name="send" />
          </button>
        ))}
      </fieldset>
      <div class="button-row">
        <Button kind="quiet" icon="eye" onClick={() => app.go({ to: "spectate", code: info.match })}>
          Just watch
        </Button>
        <Button kind="quiet" icon="exit" onClick={() => app.go({ to: "lobby" })}>
          Lobby
        </Button>
      </div>
    </Card>
  );
}
