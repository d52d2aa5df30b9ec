import "./lobby.css";
import type { Client } from "fray-client";
import type { App } from "../app/app";
import { Heading, useTabTitle } from "../app/heading";
import { NotificationSwitch } from "../turns/notifications";
import { Button } from "../ui";
import { Games } from "./games";
import { JoinForm } from "./join_form";
import { MatchList, useMatchList, useOwnList } from "./match_list";
import { Wordmark } from "./wordmark";

export function Lobby({ app, client }: { app: App; client: Client }) {
  useTabTitle("Lobby");
  const own = useOwnList(app, client);
  const open = useMatchList(client, "open");
  const over = useMatchList(client, "over");
  const ofOthers = open.matches.filter(({ match }) => !app.own.matches.some((info) => info.match === match));
  const name = app.identity.jwt ? "Signed in" : app.identity.name;
  return (
    <main class="app-page lobby">
      <Heading hidden>Lobby</Heading>
      <div class="lobby-top">
        <Wordmark />
        <JoinForm app={app} />
        <Button class="lobby-name" kind="quiet" icon="person" aria-label={`${name}: change player`} onClick={() => app.askName()}>
          <span>{name}</span>
        </Button>
      </div>
      <MatchList app={app} list={own}>
        <NotificationSwitch />
      </MatchList>
      <MatchList app={app} list={{ ...open, matches: ofOthers }} />
      <Games client={client} scenarios={app.scenarios} />
      <MatchList app={app} list={over} />
    </main>
  );
}
