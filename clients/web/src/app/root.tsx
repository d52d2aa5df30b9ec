import "./app.css";
import { ClassChoice } from "../entry/class_choice";
import { Notice } from "../entry/notice";
import { SignIn } from "../entry/sign_in";
import { Lobby } from "../lobby/lobby";
import { Room } from "../room/room";
import { Toasts } from "../ui";
import type { App } from "./app";
import { useTabCount } from "./heading";
import { LinkBanner } from "./link_banner";
import { useChanges } from "./observable";

export function Root({ app }: { app: App }) {
  useChanges(app);
  return (
    <>
      <LinkBanner client={app.client} />
      <CurrentScreen app={app} />
      <Toasts />
      <TurnCount app={app} shown={app.client?.match?.code} />
    </>
  );
}

/** Keeps the number of other matches that wait for the player in the tab's title. It draws nothing. */
function TurnCount({ app, shown }: { app: App; shown: string | undefined }) {
  useChanges(app.own);
  useTabCount(app.own.waiting(shown).length);
  return null;
}

function CurrentScreen({ app }: { app: App }) {
  const screen = app.screen;
  switch (screen.is) {
    case "loading":
      return (
        <main class="app-loading">
          <span class="app-spinner" />
          <h1>Loading…</h1>
        </main>
      );
    case "sign_in":
      return <SignIn app={app} screen={screen} />;
    case "notice":
      return <Notice app={app} screen={screen} />;
    case "lobby":
      return <Lobby app={app} client={screen.client} />;
    case "class":
      return <ClassChoice app={app} client={screen.client} info={screen.info} scenario={screen.scenario} />;
    case "match":
      return <Room key={screen.key} app={app} client={screen.client} match={screen.match} chat={screen.chat} />;
  }
}
