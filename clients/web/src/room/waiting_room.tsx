import type { Match } from "fray-client";
import { capitalised, joined } from "fray-client/words";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { Heading } from "../app/heading";
import { linkTo } from "../app/links";
import { useChanges } from "../app/observable";
import { tabStore } from "../app/storage";
import { Chat } from "../chat/chat";
import type { ChatLog } from "../chat/log";
import { ClassPicker } from "../lobby/class_picker";
import { Diorama, packOf } from "../lobby/diorama";
import { NotificationSwitch } from "../turns/notifications";
import { attempt, Button } from "../ui";
import { Seats } from "./seats";
import { Share } from "./share";

interface WaitingRoomProps {
  app: App;
  match: Match;
  chat: ChatLog;
}

export function WaitingRoom({ app, match, chat }: WaitingRoomProps) {
  useChanges(match);
  const { code, seat, state } = match;
  // Whoever comes first has friends to invite. The others want their class first, above all on a phone.
  const [cameFirst] = useState(seat !== undefined && match.players.length === 1);
  const classes = app.scenario(state.scenario)?.classes ?? [];
  const invitation = <Invitation code={code} />;
  const classPicker = seat !== undefined && classes.length > 0 && (
    <div class="panel">
      <ClassPicker classes={classes} value={match.heroOf(seat)?.kind} onValue={(name) => attempt(match.chooseClass(name))} />
    </div>
  );
  return (
    <main class="app-page waiting">
      <div class="waiting-top">
        <div class="stack">
          <Button class="waiting-leave" kind="quiet" icon="back" onClick={() => app.go({ to: "lobby" })}>
            Leave
          </Button>
          <Heading>{capitalised(state.title)}</Heading>
          {state.description && <p class="dim">{state.description}</p>}
        </div>
        <Diorama name={packOf(state.scenario)} />
      </div>
      <div class="waiting-column">
        {cameFirst ? invitation : classPicker}
        <Seating app={app} match={match} />
      </div>
      <div class="waiting-column">
        {cameFirst && classPicker}
        <section class="panel stack waiting-chat" aria-labelledby="chat">
          <h2 id="chat">Chat</h2>
          <Chat log={chat} />
        </section>
        {!cameFirst && invitation}
      </div>
    </main>
  );
}

function Invitation({ code }: { code: string }) {
  return (
    <section class="panel stack" aria-labelledby="invite">
      <div class="waiting-heading">
        <h2 id="invite">Invite friends</h2>
        <p class="dim">
          Code <strong class="waiting-code">{code}</strong>
        </p>
      </div>
      <Share label="Link to this match" link={linkTo({ to: "play", code })} />
    </section>
  );
}

function Seating({ app, match }: { app: App; match: Match }) {
  useChanges(match);
  const { code, seat, state } = match;
  const scenario = app.scenario(state.scenario);
  const awaited = joined(match.expected.map(({ name }) => name)) || "players";
  return (
    <section class="panel stack" aria-labelledby="seats">
      <h2 id="seats">Waiting for {awaited}</h2>
      <div class="stack" aria-live="polite">
        <Seats match={match} bots={Number(tabStore.get(`bots.${code}`))} />
      </div>
      <p class="dim small">It starts when every seat is taken.{scenario?.late_join && " Friends may also join later."}</p>
      {seat === undefined ? (
        <Button kind="primary" onClick={() => app.go({ to: "play", code })}>
          Take a seat
        </Button>
      ) : (
        <>
          <div class="button-row">
            {scenario && scenario.min_seats < scenario.seats && (
              <Button icon="play" onClick={() => attempt(match.start())}>
                Start now
              </Button>
            )}
            <Button icon="bot" onClick={() => attempt(match.start({ bots: true }))}>
              Add bots and start
            </Button>
          </div>
          <Button icon="back" onClick={() => app.goKeepingSeat({ to: "lobby" })}>
            Wait in the lobby, and keep my seat
          </Button>
          <NotificationSwitch />
        </>
      )}
    </section>
  );
}
