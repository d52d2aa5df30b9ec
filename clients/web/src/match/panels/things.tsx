import type { Entity } from "fray-client";
import { capitalised, counted, priceText, variableLabel } from "fray-client/words";
import { gistOf } from "../forecast";
import { pressing, resting } from "../hooks";
import { tapMs } from "../keys";
import { lookOfThing } from "../looks";
import type { Play } from "../play";
import { use } from "../pointing";
import { canAfford, canCancel, cooldownOf, isSameThing, seemsReady, type Thing, thingsOf } from "../things";
import { joined } from "../words";
import { Picture } from "./picture";

const mostAtFullSize = 5;
const leastWaitShownMs = 600;

/** The actor's skills, hand and items. One that is not allowed can still be pressed, to learn why. */
export function Things({ play, actor }: { play: Play; actor: Entity }) {
  const things = thingsOf(actor);
  const isHand = things.some(({ kind }) => kind === "card");
  return (
    <ul class={joined(["match-things", isHand ? "is-hand" : things.length > mostAtFullSize && "is-crowded"], " ")} aria-label="Skills, cards and items">
      {things.map((thing) => <li key={JSON.stringify(thing.action)}><ThingButton play={play} actor={actor} thing={thing} /></li>)}
    </ul>
  );
}

export function considering(play: Play, thing: Thing) {
  return resting((isOn) => {
    play.considered = isOn ? thing : undefined;
    play.changed();
  });
}

function ThingButton({ play, actor, thing }: { play: Play; actor: Entity; thing: Thing }) {
  const { view, chosen } = play;
  const { ability, action, kind } = thing;
  const cancels = canCancel(view, actor, action.slot);
  const isHeld = view.inRealTime && kind === "skill";
  const cooldown = cooldownOf(actor, thing);
  const waitMs = isHeld ? cooldown * tapMs(play) : 0;
  // A gun that is ready again in a moment would flicker.
  const isReady = isHeld ? waitMs < leastWaitShownMs && canAfford(actor, ability.price) : cancels || seemsReady(view, actor, thing);
  const wait = view.inRealTime ? waitMs >= leastWaitShownMs && `${Math.ceil(waitMs / 1000)} s` : cooldown > 0 && counted(cooldown, "turn");
  const question = view.isMyTurn && !view.hasMap ? play.aimOf(thing)?.question : undefined;
  const notes = [
    question && gistOf(view, play.previews.latest(question)?.previews ?? []),
    wait ? `in ${wait}` : priceText(ability.price),
    (ability.count ?? 1) > 1 && `×${ability.count ?? 1}`,
    ...(ability.variables ?? []).map(variableLabel),
    ability.priority && `priority ${ability.priority}`,
  ].filter(Boolean);
  return (
    <button
      type="button"
      class={joined(["match-thing", `is-${kind}`, !isReady && "is-unready", cancels && "is-cast"], " ")}
      aria-pressed={isHeld ? play.held.holds(action.slot) : chosen !== undefined && isSameThing(chosen.thing, thing)}
      aria-keyshortcuts={thing.key}
      {...(isHeld ? holding(play, thing) : pressing((byTouch) => play.input(() => use(play, thing, byTouch))))}
      {...(!cancels && considering(play, thing))}
    >
      <Picture look={lookOfThing(ability)} sprites={play.sprites} />
      <b>{cancels ? `Cancel ${ability.title}` : capitalised(ability.title)}</b>
      {!isReady && <span class="visually-hidden">, not ready</span>}
      {kind === "card" && <span class="match-card-text">{ability.description}</span>}
      <span class="match-thing-notes">{!cancels && notes.map((note, place) => <span key={place}> {note}</span>)}</span>
      {thing.key && <kbd aria-hidden="true">{thing.key}</kbd>}
    </button>
  );
}

/** A pointer holds the skill while it is down. Enter and space cannot be held, so they switch it on and off. */
function holding(play: Play, { action: { slot } }: Thing) {
  const name = `button ${slot ?? 0}`;
  return {
    onPointerDown: (event: PointerEvent & { currentTarget: HTMLElement }) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      play.held.down(name, { slot }, tapMs(play));
    },
    onLostPointerCapture: () => play.held.up(name),
    onContextMenu: (event: Event) => event.preventDefault(),
    onClick: (event: MouseEvent) => {
      if (event.detail > 0) return;
      if (play.held.holds(slot)) play.held.up(name);
      else play.held.down(name, { slot });
    },
  };
}
