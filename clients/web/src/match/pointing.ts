// What pointing at things and choosing them does, by mouse, finger or cursor.
import type { Direction, Entity } from "fray-client";
import type { Spot } from "./aim";
import { cellOf, closestCell, directionOf, floorAround, keepOn, minus, offsetOf, plus, same } from "./geometry";
import { canAttack, intentAt } from "./intent";
import type { Play } from "./play";
import { attack, canCancel, isSameThing, type Thing, thingsOf } from "./things";
import { nameOf } from "./words";

export function hover(play: Play, spot: Spot | undefined): void {
  const { view, actor, chosen } = play;
  play.pointed = spot;
  if (chosen && spot) chosen.spot = spot;
  if (view.inRealTime && actor) {
    play.held.aim = spot?.cell && directionOf(view.state, minus(spot.cell, closestCell(actor, spot.cell)));
  }
  play.changed(false);
}

/** A finger cannot hover, so its first tap shows what the second will do. */
export function choose(play: Play, spot: Spot, byTouch: boolean): void {
  const { view, actor, chosen, aim } = play;
  const there = view.entity(spot.id);
  const wasPointedAt = play.isPointedAt(spot);
  play.pointed = spot;
  if (play.isPinging && spot.cell) {
    ping(play, spot);
  } else if (chosen && aim) {
    const wasAimedAt = aim.at === "actor" ? aim.target === there : same(aim.cell, spot.cell ?? (there && cellOf(there)));
    chosen.spot = spot;
    if (aim.at === "nothing") play.chosen = undefined;
    else if (!byTouch || wasAimedAt) confirm(play);
  } else if (there?.alive && (!actor || view.isMine(there)) && there !== actor) {
    chooseActor(play, there);
  } else if (actor) {
    const action = intentAt(view, actor, spot, play.marches);
    const isFoe = there?.alive === true && there.team !== actor.team;
    const isPlanned = play.marches || !view.hasMap;
    const isWorthALook = isFoe ? isPlanned || action?.kind !== "attack" : action?.kind === "march";
    if (byTouch && isFoe && isPlanned && canAttack(view, actor, there)) play.chosen = { user: actor.id, thing: attack, spot, isHasty: false };
    else if (byTouch && isWorthALook && !wasPointedAt) return;
    else if (action) play.act(action);
    else if (there) play.dialog = { sheetOf: there.id };
  }
}

function chooseActor(play: Play, there: Entity): void {
  const { actor } = play;
  // Without a map, whoever only watches has nobody to follow.
  if (!there.reserve && there !== play.subject && (actor ?? play.view.hasMap)) {
    play.select(there.id);
    return;
  }
  // One on the bench is sent in by the first skill that can be aimed at it.
  const thing = actor && thingsOf(actor).find((own) => play.aimOf(own)?.targets.includes(there));
  if (actor && thing) play.chosen = { user: actor.id, thing, spot: { id: there.id }, isHasty: false };
  else play.dialog = { sheetOf: there.id };
}

/** From a list beside the map, where the first press shows an actor and the second describes it. */
export function chooseListed(play: Play, there: Entity, byTouch: boolean): void {
  const spot = { id: there.id };
  const isOnMap = play.view.hasMap && !there.reserve;
  if (!isOnMap || play.chosen || !play.actor || play.view.isMine(there)) {
    choose(play, spot, byTouch);
  } else if (play.lookingAt?.id === there.id) {
    play.dialog = { sheetOf: there.id };
  } else {
    play.lookingAt = spot;
    play.pointed = { ...spot, cell: cellOf(there) };
  }
}

/** Starts aiming a thing, confirms it if it is being aimed, or takes it back if it has been cast. */
export function use(play: Play, thing: Thing, byTouch = false): void {
  const { view, actor, chosen, pointed } = play;
  const { slot } = thing.action;
  if (!actor || view.mustAnswerFor) {
    play.act(thing.action);
  } else if (canCancel(view, actor, slot)) {
    play.act({ kind: "cancel", slot });
  } else if (chosen && isSameThing(chosen.thing, thing)) {
    confirm(play);
  } else if (view.hasRounds && !view.isDue(actor.id) && !view.hasStandIn(actor.seat ?? -1)) {
    play.notice = view.isMyTurn ? `${nameOf(view, actor)} has acted.` : "It is not your turn.";
  } else {
    const isTarget = play.aimOf(thing)?.targets.some((target) => target.id === pointed?.id);
    play.chosen = { user: actor.id, thing, spot: isTarget ? pointed : undefined, isHasty: !byTouch || view.inRealTime };
  }
}

/** An aim that is not allowed stays, with the server's reason. */
export function confirm(play: Play): void {
  const { aim } = play;
  if (!aim?.action) play.notice = aim?.refusal ? "" : "Choose a target.";
  else if (aim.isAllowed || (!play.view.isMyTurn && !aim.refusal)) play.act(aim.action);
}

export function ping(play: Play, spot: Spot | undefined): void {
  const at = spot?.cell ?? (play.subject && cellOf(play.subject));
  play.isPinging = false;
  if (at) play.attempt(play.match.pingCell(at));
}

export function steer(play: Play, dir: Direction): void {
  const { view, aim, chosen, subject } = play;
  if (aim && chosen) {
    play.lookingAt = chosen.spot = aim.steered(dir) ?? chosen.spot;
    return;
  }
  const watched = view.entity(play.lookingAt?.id) ?? subject;
  const from = play.pointed?.cell ?? (watched && cellOf(watched));
  if (!from) return;
  const cell = keepOn(floorAround(view.state, from), plus(from, offsetOf(dir)));
  play.pointed = { cell, id: view.actorAt(cell)?.id };
  play.lookingAt = { cell };
}

/** The next target while aiming, and otherwise the next actor to command or to watch. */
export function next(play: Play, by: number): void {
  const { view, aim, chosen, subject } = play;
  if (aim && chosen) {
    play.lookingAt = chosen.spot = aim.next(by) ?? chosen.spot;
    return;
  }
  const fit = view.actors.filter((actor) => {
    if (!actor.alive || actor.reserve || actor.seat === undefined) return false;
    return !play.actor || (view.isMine(actor) && (!view.isMyTurn || !view.hasRounds || view.isDue(actor.id)));
  });
  const actor = fit.at((fit.findIndex((each) => each === subject) + by) % fit.length);
  if (actor) play.select(actor.id);
}

export function giveUp(play: Play): void {
  play.chosen = play.considered = play.lookingAt = undefined;
  play.isLooking = play.isPinging = false;
}
