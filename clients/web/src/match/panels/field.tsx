import type { Entity } from "fray-client";
import type { Play } from "../play";
import { Fighter, Order } from "./fighters";

/** A battle without a map: two sides that face each other. */
export function Field({ play }: { play: Play }) {
  const { view } = play;
  // The fallen of earlier waves would crowd out the living.
  const isShown = (actor: Entity) => actor.alive === true || actor.seat !== undefined || play.feed.cues.some((cue) => cue.id === actor.id);
  const side = (label: string, areFoes: boolean) => {
    const actors = view.actors.filter((actor) => isShown(actor) && (view.sideOf(actor) === "foe") === areFoes);
    const isAside = (actor: Entity) => actor.reserve === true || (!actor.alive && view.hasRounds && !play.feed.cues.some((cue) => cue.id === actor.id));
    const list = (name: string, kind: string, some: Entity[]) =>
      some.length > 0 && (
        <ul class={kind} aria-label={name} style={{ "--count": some.length }}>
          {some.map((actor) => <li key={actor.id}><Fighter play={play} actor={actor} isBrief={isAside(actor)} /></li>)}
        </ul>
      );
    return (
      <div class="match-rank">
        {list(label, "match-front", actors.filter((actor) => !isAside(actor)))}
        {list(`${label}, off the field`, "match-bench", actors.filter(isAside))}
      </div>
    );
  };
  const skip = () => {
    if (play.isHeldUp) play.input(() => undefined);
  };
  return (
    <div class="match-field" onClick={skip}>
      <Order play={play} />
      {side("Enemies", true)}
      {side("Your side", false)}
    </div>
  );
}
