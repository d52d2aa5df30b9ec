import "./room.css";
import type { Client, Match } from "fray-client";
import { capitalised } from "fray-client/words";
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { Heading } from "../app/heading";
import { useChanges, useStatus } from "../app/observable";
import { Chat, ChatButton } from "../chat/chat";
import type { ChatLog } from "../chat/log";
import { MatchScreen } from "../match";
import { Replay } from "../replay/replay";
import { OtherTurnsButton } from "../turns/other_turns";
import { listOwn } from "../turns/own_matches";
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
  const isOwn = useIsOwn(client, match);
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
                  <OtherTurnsButton app={app} match={match} />
                  {!isReplay && <ChatButton log={chat} />}
                  <MenuButton app={app} match={match} isOwn={isOwn} />
                </>
              }
              chat={isReplay ? null : <Chat log={chat} />}
              ending={status === "finished" && !isReplay ? <Ending app={app} match={match} /> : null}
            />
          </div>
          {isReplay && <Replay match={match} isOwn={isOwn} />}
        </main>
      )}
    </>
  );
}

/** A replay does not say whether its viewer played in it. */
function useIsOwn(client: Client, match: Match): boolean {
  const [hasPlayed, setHasPlayed] = useState(false);
  useEffect(() => {
    if (!match.playback) return;
    listOwn(client, "finished").then(
      (own) => setHasPlayed(own.some((info) => info.match === match.code)),
      () => undefined,
    );
  }, [client, match]);
  return hasPlayed || match.seat !== undefined;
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
