import type { Client, Match } from "fray-client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MatchScreenProps } from "../match_screen_props";
import { Board } from "./board/board";
import { Dialogs } from "./dialogs/dialogs";
import { useChanges, useKeys, useMedia } from "./hooks";
import "./match.css";
import { Dock } from "./panels/dock";
import { Field } from "./panels/field";
import { Fighter, Fighters } from "./panels/fighters";
import { Ledger } from "./panels/ledger";
import { LatestLines, Log } from "./panels/log";
import { Result } from "./panels/result";
import { TopBar } from "./panels/top_bar";
import { Play } from "./play";

export { prepareMatch } from "./feed";

/** The screen of a running, finished or replayed match. */
export function MatchScreen(props: MatchScreenProps) {
  const [match] = useState(props.client.match);
  return match ? <Screen {...props} match={match} /> : null;
}

function usePlay(client: Client, match: Match): Play {
  const [play] = useState(() => new Play(client, match));
  useChanges(play);
  useLayoutEffect(() => play.open(), [play]);
  return play;
}

function Screen({ client, match, mode, menu, chat, ending }: MatchScreenProps & { match: Match }) {
  const play = usePlay(client, match);
  const isWide = useMedia("(min-width: 900px)");
  const stage = useRef<HTMLDivElement>(null);
  useKeys(play, stage);
  const { view, subject } = play;
  const { banner } = play.pacing;
  const isOver = view.state.status === "finished";
  return (
    <div class={`match ${isWide ? "match-wide" : "match-narrow"} ${view.hasMap ? "match-map" : "match-mapless"}`}>
      <TopBar play={play} menu={menu} />
      {!isWide && view.hasMap && subject && <div class="match-hero"><Fighter play={play} actor={subject} /></div>}
      <div class="match-stage">
        <div ref={stage} class="match-battle" tabIndex={0} role={view.hasMap ? "application" : "group"} aria-label="Battle" aria-describedby="match-guidance">
          {view.hasMap ? <Board play={play} /> : <Field play={play} />}
        </div>
        {!isWide && <Ledger play={play} isFolded />}
        {!isWide && <LatestLines play={play} />}
        {banner && <p key={banner.until} class={`match-banner tone-${banner.tone}`} aria-hidden="true">{banner.text}</p>}
        {isOver && mode !== "replay" && <Result play={play} ending={ending} />}
      </div>
      <Dock play={play} isWide={isWide} />
      {isWide && (
        <div class="match-side">
          {view.hasMap && <Fighters play={play} />}
          <Ledger play={play} isFolded={false} />
          <Log play={play} />
          {chat && <div class="match-chat">{chat}</div>}
        </div>
      )}
      <Dialogs play={play} />
    </div>
  );
}
