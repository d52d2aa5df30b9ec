import { type Entity, isHand } from "fray-client";
import { isToldByName, seatName, statusLabel, titleOr, variableLabel, zoneLabel } from "fray-client/words";
import { type Outlook, outlookFor } from "../forecast";
import { cellOf, floorNumber, gap, squared } from "../geometry";
import { pressing, resting } from "../hooks";
import { lookOf, lookOfThing } from "../looks";
import type { Play } from "../play";
import { chooseListed, hover } from "../pointing";
import { healthText, joined, nameOf, quantityText, sideTitle } from "../words";
import { Picture } from "./picture";

const mostFoesListed = 12;

/** Beside a map: the seats' actors, and then the nearest of the others. */
export function Fighters({ play }: { play: Play }) {
  const { view, subject } = play;
  const isNear = (actor: Entity) => !subject || floorNumber(view.state, cellOf(actor)) === floorNumber(view.state, cellOf(subject));
  const distance = (actor: Entity) => (subject ? squared(gap(subject, actor)) : 0);
  const friends = view.actors.filter((actor) => view.sideOf(actor) === "friend" && (actor.alive === true || actor.seat !== undefined));
  const foes = view.actors.filter((actor) => view.sideOf(actor) === "foe" && actor.alive && isNear(actor));
  const nearest = foes.sort((a, b) => distance(a) - distance(b)).slice(0, mostFoesListed).sort((a, b) => a.id - b.id);
  const group = (actors: Entity[]) =>
    actors.length > 0 && (
      <>
        <h2>{sideTitle(view, actors)}</h2>
        <ul>{actors.map((actor) => <li key={actor.id}><Fighter play={play} actor={actor} isBrief={actor !== subject} /></li>)}</ul>
      </>
    );
  return (
    <section class="match-fighters" aria-label="Fighters">
      <Order play={play} />
      {group([...view.mine, ...friends])}
      {group(nearest)}
    </section>
  );
}

export function Order({ play }: { play: Play }) {
  const { view } = play;
  const coming = view.hasRounds || view.inRealTime ? [] : view.state.order.flatMap((id) => view.entity(id) ?? []);
  if (new Set(coming).size < 2) return null;
  return (
    <p class="match-order">
      Next
      {coming.map((actor, place) => (
        <span key={place} class={`side-${view.sideOf(actor)}`} role="img" aria-label={nameOf(view, actor)} title={nameOf(view, actor)}>
          <Picture look={lookOf(actor, view.sideOf(actor))} sprites={play.sprites} />
        </span>
      ))}
    </p>
  );
}

interface FighterProps {
  play: Play;
  actor: Entity;
  /** Leaves out resources and zones. */
  isBrief?: boolean;
  showsHealth?: boolean;
}

export function Fighter({ play, actor, isBrief = false, showsHealth = true }: FighterProps) {
  const { view, shownAction, aim } = play;
  const side = view.sideOf(actor);
  const outlook = outlookFor(view, shownAction && play.previews.of(shownAction), actor);
  const isAimedAt = aim?.at === "actor" && aim.target === actor;
  const cues = view.hasMap ? [] : play.feed.cues.filter((cue) => cue.id === actor.id);
  const classes = joined(
    [
      `match-fighter side-${side}`,
      !isBrief && "is-full",
      !actor.alive && "is-fallen",
      actor.reserve && "is-benched",
      view.isDone(actor) && !view.isSimultaneous && "is-done",
      isAimedAt && "is-aimed-at",
      aim?.targets.includes(actor) && "is-target",
      ...new Set(cues.map((cue) => `cue-${cue.kind}`)),
    ],
    " ",
  );
  const press = (byTouch: boolean) =>
    play.input(() => {
      play.dialog = undefined;
      chooseListed(play, actor, byTouch);
    });
  return (
    <button
      type="button"
      class={classes}
      aria-current={actor === play.actor}
      {...pressing(press)}
      {...resting((isOn) => hover(play, isOn ? { id: actor.id } : undefined))}
    >
      <span class="match-portrait">
        <Picture look={lookOf(actor, side)} sprites={play.sprites} />
        {cues.filter((cue) => cue.text).map((cue) => (
          <span key={`${cue.time} ${cue.text}`} class={`match-float is-${cue.kind} tone-${cue.tone}`} style={{ "--row": cue.row }} aria-hidden="true">{cue.text}</span>
        ))}
        {!view.hasMap && !actor.reserve && outlook?.text && <span class={`match-outlook tone-${outlook.tone}`}>{outlook.text}</span>}
      </span>
      <span class="match-name"><b>{nameOf(view, actor)}</b></span>
      {showsHealth && <Health actor={actor} outlook={outlook} />}
      <Tags play={play} actor={actor} isBrief={isBrief} />
    </button>
  );
}

export function Health({ actor, outlook }: { actor: Entity; outlook: Outlook | undefined }) {
  const hp = actor.hp ?? 0;
  const share = (value: number) => ({ width: `${(100 * value) / Math.max(actor.max_hp ?? 1, 1)}%` });
  return (
    <span class="match-health">
      <span class="match-bar">
        <span class="match-bar-change" style={share(Math.max(hp, outlook?.most ?? 0))} />
        <span class="match-bar-left" style={share(Math.min(hp, outlook?.least ?? hp))} />
      </span>
      <span>{healthText(actor)}</span>
    </span>
  );
}

function Tags({ play, actor, isBrief }: { play: Play; actor: Entity; isBrief: boolean }) {
  const notes = <span class="match-notes">{notesOn(play, actor)}</span>;
  if (!actor.alive) return <span class="match-tags">{notes}</span>;
  const isBesideHand = actor === play.actor && actor.zones?.some(isHand);
  const plain = [
    ...(actor.variables ?? []).map(variableLabel),
    // One's own zones are beside the hand, or in the bag.
    ...(actor.zones ?? []).filter((zone) => !isBrief && !play.view.isMine(actor) && isToldByName(zone)).map(zoneLabel),
    !isBrief && actor.next_level ? `Level ${actor.level ?? 1}` : "",
  ];
  return (
    <span class="match-tags">
      {notes}
      {!isBrief && !isBesideHand && actor.resources?.map((resource) => <span key={resource.name} class="match-tag is-resource">{quantityText(resource)}</span>)}
      {actor.windups?.map(({ slot, title, skill }) => <span key={slot} class="match-tag tone-bad">! {titleOr(title, skill)}</span>)}
      {actor.statuses?.filter((status) => !status.trait).map((status, place) => (
        <span key={place} class={`match-tag tone-${statusLabel(status).tone}`} title={status.description}>
          <Picture look={lookOfThing(status)} sprites={play.sprites} />
          {joined([statusLabel(status).text, status.shield && `absorbs ${status.shield}`])}
        </span>
      ))}
      {plain.filter(Boolean).map((text, place) => <span key={place} class="match-tag">{text}</span>)}
    </span>
  );
}

function notesOn({ view, match, subject }: Play, actor: Entity): string {
  const { seat } = actor;
  const progress = view.isDone(actor) ? (view.isSimultaneous ? "✓ has chosen" : "✓ done") : view.isDue(actor.id) && view.isInParty(actor) && !view.isSimultaneous && "● to act";
  if (seat === undefined || seat === view.seat || actor.reserve) return progress || "";
  const floor = floorNumber(view.state, cellOf(actor));
  const fight = view.fightOf(seat);
  const isLive = view.isRunning && !match.playback;
  const isAsked = view.isSimultaneous && view.state.turn && actor.alive && !view.mustAnswerFor;
  return joined([
    (view.hasRounds || view.isInParty(actor)) && view.playerAt(seat) && seatName(view, seat),
    progress,
    isAsked ? (view.hasOpenTurn(seat) ? "choosing" : "has chosen") : "",
    fight && (fight === view.fightOf(view.seat) ? view.hasOpenTurn(seat) && "to act" : "fighting"),
    subject && floor !== floorNumber(view.state, cellOf(subject)) && `floor ${floor + 1}`,
    isLive && match.presence && view.playerAt(seat) && !match.isConnected(seat) && "away",
    match.hurryOf(seat) && "hurried",
    view.controlOf(seat) === "bot" && (view.hasStandIn(seat) ? "bot plays" : "bot"),
    view.controlOf(seat) === "resigned" && "resigned",
  ]);
}
