import "./replay.css";
import type { Match } from "fray-client";
import { joined, seatName } from "fray-client/words";
import { useEffect, useMemo, useState } from "preact/hooks";
import { firstStep, routeOf } from "../app/app";
import { linkTo } from "../app/links";
import { useChanges } from "../app/observable";
import { replaceRoute } from "../app/route";
import { Share } from "../room/share";
import { Button, Checkbox, Dialog, IconButton, Select, useOneAtATime } from "../ui";
import { ReplayPlayer } from "./player";

const speeds = [0.25, 0.5, 1, 2, 4, 8, 16, 32].map((speed) => [speed, `${speed}×`] as const);
// Browsers limit how often a page may change its address.
const addressDelayMs = 400;

function useKeys(player: ReplayPlayer) {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const isIn = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
      if (event.altKey || event.ctrlKey || event.metaKey || isIn("select")) return;
      if (event.key === "ArrowLeft") player.goTo(player.step - 1);
      else if (event.key === "ArrowRight") player.goTo(player.step + 1);
      else if (event.key === " " && !isIn("button, summary")) player.toggle();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [player]);
}

export function ReplayBar({ match }: { match: Match }) {
  const player = useMemo(() => new ReplayPlayer(match), [match]);
  const [dialog, setDialog] = useState<"fork" | "link">();
  useChanges(match);
  useChanges(player);
  useKeys(player);
  useEffect(() => player.run(), [player]);
  useEffect(() => {
    const timer = setTimeout(() => {
      if (match.following) replaceRoute(routeOf(match));
    }, addressDelayMs);
    return () => clearTimeout(timer);
  }, [match, match.playback]);

  const { step, steps, isPlaying } = player;
  const views = [["", "Everything"] as const, ...(match.playback?.teams ?? []).map((team) => [team, `Team ${team}`] as const)];
  const open = (which: typeof dialog) => {
    if (isPlaying) player.toggle();
    setDialog(which);
  };
  const close = () => setDialog(undefined);
  return (
    <section class="replay" aria-label="Replay controls">
      {match.playback?.warning && <p class="replay-warning small">This recording ends early: {match.playback.warning}</p>}
      <div class="replay-track">
        <IconButton kind="quiet" icon="previous" label="Step back" onClick={() => player.goTo(player.step - 1)} />
        <IconButton kind="primary" icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Play"} onClick={() => player.toggle()} />
        <IconButton kind="quiet" icon="next" label="Step on" onClick={() => player.goTo(player.step + 1)} />
        <input
          type="range"
          aria-label="Step"
          min={firstStep}
          max={steps}
          value={step}
          onInput={(event) => player.goTo(event.currentTarget.valueAsNumber)}
        />
        <span class="replay-count dim small">
          {step} / {steps}
        </span>
      </div>
      <div class="replay-options">
        <Select label="Speed" hidesLabel value={player.speed} options={speeds} onValue={(speed) => player.setSpeed(speed)} />
        <Select label="View" hidesLabel value={player.view} options={views} onValue={(team) => player.setView(team)} />
        <Button icon="fork" disabled={match.state.status === "finished"} onClick={() => open("fork")}>
          Fork
        </Button>
        <IconButton icon="link" label="Link to this step" onClick={() => open("link")} />
      </div>
      {dialog === "fork" && <Fork match={match} close={close} />}
      {dialog === "link" && (
        <Dialog title={`Step ${step}`} onClose={close}>
          <Share label="Link to this step and view" link={linkTo(routeOf(match))} />
        </Dialog>
      )}
    </section>
  );
}

function seatText(match: Match, seat: number): string {
  const hero = match.heroOf(seat);
  return seatName(match, seat) + (hero ? ` (${joined([hero.title, hero.team && `team ${hero.team}`])})` : "");
}

function Fork({ match, close }: { match: Match; close: () => void }) {
  const [seat, setSeat] = useState(match.state.turn?.seat ?? 0);
  const [bots, setBots] = useState(true);
  const run = useOneAtATime();
  const seats = Array.from({ length: match.state.seats }, (_, each) => [each, seatText(match, each)] as const);
  return (
    <Dialog title="Play on from here" onClose={close}>
      <p class="dim">A new match starts at this step. The recording stays as it is.</p>
      {seats.length > 1 && (
        <>
          <Select label="Your seat" value={seat} options={seats} onValue={setSeat} />
          <Checkbox label="Bots play the other seats" value={bots} onValue={setBots} />
        </>
      )}
      <Button kind="primary" icon="fork" onClick={() => run(() => match.fork({ seat, bots }))}>
        Start the fork
      </Button>
    </Dialog>
  );
}
