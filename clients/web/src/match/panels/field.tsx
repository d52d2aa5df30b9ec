import type { Entity } from "fray-client";
import { outlookFor } from "../forecast";
import type { Play } from "../play";
import { sideTitle } from "../words";
import { Fighter, Health, Order } from "./fighters";

// So many fit in one row of a wide screen.
const mostAbreast = 4;
const mostInFull = 3;

/** A battle without a map: two sides that face each other. */
export function Field({ play }: { play: Play }) {
  const { view, shownAction } = play;
  const preview = shownAction && play.previews.of(shownAction);
  const isPreviewed = (actor: Entity) => preview?.recipients?.some(({ id }) => id === actor.id);
  // The fallen of earlier waves would crowd out the living.
  const isShown = (actor: Entity) => actor.alive === true || actor.seat !== undefined || play.feed.cues.some((cue) => cue.id === actor.id);
  const side = (areFoes: boolean) => {
    const actors = view.actors.filter((actor) => isShown(actor) && (view.sideOf(actor) === "foe") === areFoes);
    const label = sideTitle(view, actors);
    const isAside = (actor: Entity) => actor.reserve === true || (!actor.alive && view.hasRounds && !play.feed.cues.some((cue) => cue.id === actor.id));
    // Those who share one pool of HP share one bar.
    const [first] = actors;
    const pooled = first?.pool && actors.length > 1 && actors.every((actor) => actor.pool === first.pool) ? first : undefined;
    const list = (name: string, kind: string, some: Entity[]) =>
      some.length > 0 && (
        <ul class={`${kind} ${some.length > mostInFull ? "is-many" : ""}`} aria-label={name} style={{ "--count": some.length }}>
          {some.map((actor) => (
            <li key={actor.id}><Fighter play={play} actor={actor} isBrief={isAside(actor)} showsHealth={!pooled} /></li>
          ))}
        </ul>
      );
    return (
      <div class={`match-rank ${areFoes ? "side-foe" : "side-mine"}`}>
        {list(label, "match-front", actors.filter((actor) => !isAside(actor)))}
        {list(`${label}, off the field`, "match-bench", actors.filter(isAside))}
        {pooled && <p class="match-pool"><b>Party</b> <Health actor={pooled} outlook={outlookFor(view, preview, actors.find(isPreviewed) ?? pooled)} /></p>}
      </div>
    );
  };
  const skip = () => {
    if (play.isHeldUp) play.input(() => undefined);
  };
  return (
    <div class="match-field" onClick={skip}>
      <Order play={play} />
      <div class={`match-ranks ${view.actors.filter((actor) => actor.alive && !actor.reserve).length > mostAbreast ? "" : "is-few"}`}>
        {side(true)}
        {side(false)}
      </div>
    </div>
  );
}
