import type { Entity } from "fray-client";
import { counted, outcome, seatName, verdict } from "fray-client/words";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui";
import { lookOf } from "../looks";
import type { Play } from "../play";
import { healthText, joined, listText, nameOf, sideTitle } from "../words";
import { Picture } from "./picture";

/** It is not modal, so that players can chat about it. */
export function Result({ play, ending }: { play: Play; ending: ComponentChildren }) {
  const [isOpen, setOpen] = useState(true);
  if (!isOpen) return <Button kind="primary" class="match-reopen" onClick={() => setOpen(true)}>Show the result</Button>;
  const { view } = play;
  const { text, tone } = verdict(view);
  const seated = view.actors.filter((actor) => actor.seat !== undefined);
  const teams = [...new Set(seated.map(({ team }) => team))].sort((a, b) => Number(b === view.state.winner) - Number(a === view.state.winner));
  return (
    <div class="match-result">
      <section class="panel stack" aria-label="Result">
        <h2 class={`tone-${tone}`}>{text}</h2>
        <p>{outcome(view).text}</p>
        {ending}
        {teams.map((team) => <Team key={team} play={play} actors={seated.filter((actor) => actor.team === team)} />)}
        <Button kind="quiet" icon="eye" onClick={() => setOpen(false)}>Look around</Button>
      </section>
    </div>
  );
}

function Team({ play: { view, sprites }, actors }: { play: Play; actors: Entity[] }) {
  // Elsewhere an actor goes by its player's name.
  const players = view.hasRounds ? [...new Set(actors.map(({ seat = 0 }) => seatName(view, seat)))] : [];
  return (
    <div>
      <h3>{joined([sideTitle(view, actors), listText(players)], ": ")}</h3>
      <ul>
        {actors.map((actor) => (
          <li key={actor.id}>
            <Picture look={lookOf(actor, view.sideOf(actor))} sprites={sprites} />
            <b>{nameOf(view, actor)}</b>
            <span class="dim">
              {joined([
                view.controlOf(actor.seat ?? 0) === "resigned" ? "resigned" : healthText(actor),
                (actor.level ?? 1) > 1 && `level ${actor.level ?? 1}`,
                actor.kills && counted(actor.kills, "kill"),
              ])}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
