import "./replay.css";
import type { Match } from "fray-client";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useChanges } from "../app/observable";
import { IconButton, Select } from "../ui";
import { firstStep, type ReplayPlayer } from "./player";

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

interface ReplayBarProps {
  match: Match;
  player: ReplayPlayer;
  /** Puts the step and the view into the address. It is called once they have stood for a moment. */
  keepAddress: () => void;
  /** Further buttons. */
  children: ComponentChildren;
}

export function ReplayBar({ match, player, keepAddress, children }: ReplayBarProps) {
  useChanges(match);
  useChanges(player);
  useKeys(player);
  useEffect(() => player.run(), [player]);
  useEffect(() => {
    const timer = setTimeout(() => {
      if (match.following) keepAddress();
    }, addressDelayMs);
    return () => clearTimeout(timer);
  }, [match, match.playback]);

  const { step, steps, isPlaying } = player;
  const views = [["", "Everything"] as const, ...(match.playback?.teams ?? []).map((team) => [team, `Team ${team}`] as const)];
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
        {children}
      </div>
    </section>
  );
}
