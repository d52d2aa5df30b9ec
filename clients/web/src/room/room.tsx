import "./room.css";
import type { Client, Match } from "fray-client";
import { capitalised } from "fray-client/words";
import type { App } from "../app/app";
import { Heading } from "../app/heading";
import { useChanges, useStatus } from "../app/observable";
import { Chat, ChatButton } from "../chat/chat";
import type { ChatLog } from "../chat/log";
import { MatchScreen } from "../match";
import { ReplayBar } from "../replay/replay_bar";
import { attempt, Button, Icon } from "../ui";
import { Attention } from "./attention";
import { Ending } from "./ending";
import { MenuButton } from "./menu";
import { WaitingRoom } from "./waiting_room";

interface RoomProps {
  app: App;
  client: Client;
  match: Match;
  chat: ChatLog;
}

/** All that surrounds the followed match, from its waiting room to its replay. */
export function Room({ app, client, match, chat }: RoomProps) {
  const status = useStatus(match);
  const isReplay = match.playback !== undefined;
  const mode = isReplay ? "replay" : match.seat === undefined ? "spectate" : "play";
  return (
    <>
      <Attention client={client} match={match} />
      {status === "waiting" && !isReplay ? (
        <WaitingRoom app={app} match={match} chat={chat} />
      ) : (
        <main class="room">
          <Heading hidden>{capitalised(match.state.title)}</Heading>
          <PausedBanner match={match} />
          <div class="room-match">
            <MatchScreen
              client={client}
              mode={mode}
              menu={
                <>
                  {!isReplay && <ChatButton log={chat} />}
                  <MenuButton app={app} match={match} />
                </>
              }
              chat={isReplay ? null : <Chat log={chat} />}
              ending={status === "finished" && !isReplay ? <Ending app={app} match={match} /> : null}
            />
          </div>
          {isReplay && <ReplayBar match={match} />}
        </main>
      )}
    </>
  );
}

function PausedBanner({ match }: { match: Match }) {
  useChanges(match);
  return (
    <div role="status">
      {match.paused && match.state.status === "running" && (
        <p class="app-banner">
          <Icon name="pause" />
          The match is paused.
          {match.seat !== undefined && (
            <Button kind="primary" onClick={() => attempt(match.resume())}>
              Resume
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
