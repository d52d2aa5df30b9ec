import { type Cell, cellsOf, type Entity } from "fray-client";
import { cellsOfWindups } from "../areas";
import { outlookFor } from "../forecast";
import { cellOf, clamp, floorAround, gap, isOnFloor, plus, same, squared } from "../geometry";
import { canAttack, reachOf } from "../intent";
import type { Play } from "../play";
import type { View } from "../view";
import type { Figure, Scene } from "./scene";

const mostLean = 3;

export function sceneOf(play: Play): Scene {
  const { view, actor, shownAction, shownAim } = play;
  const focus = focusOf(play);
  const floor = floorAround(view.state, focus);
  const preview = shownAction && !play.pacing.behind ? play.previews.of(shownAction) : undefined;
  const isGoing = shownAction?.kind === "march" || shownAction?.kind === "travel";
  const here = (entity: Entity) => !entity.reserve && isOnFloor(floor, cellOf(entity));
  const actors = view.actors.filter(here);
  const layers = [...actors.filter((each) => !each.alive), ...view.items.filter(here), ...actors.filter((each) => each.alive)];
  const figureOf = (entity: Entity): Figure => ({
    entity,
    side: view.sideOf(entity),
    isSelected: entity === actor && (view.isMyTurn || !view.inPhases),
    progress: view.isDone(entity) ? "done" : view.hasRounds && view.isMine(entity) && view.isDue(entity.id) ? "due" : undefined,
    outlook: outlookFor(view, preview, entity),
  });
  const windups = (ofFoes: boolean) =>
    actors.filter((each) => (view.sideOf(each) === "foe") === ofFoes).flatMap((caster) => cellsOfWindups(view.state, caster));
  const cursor = play.chosen ? shownAim?.at !== "nothing" && shownAim?.cell : !play.isHeldUp && !view.inRealTime && play.pointed?.cell;
  return {
    state: view.state,
    floor,
    focus,
    figures: layers.map(figureOf),
    marks: {
      ...optionsOf(play),
      area: isGoing ? [] : cellsOf(preview?.cells),
      danger: windups(true),
      windup: windups(false),
      destination: view.state.orders.flatMap(({ errands, choices = [] }) => [...errands, ...choices]).flatMap(({ at }) => (at ? [at] : [])),
      ping: play.pings.map((ping) => ping.at),
    },
    path: actor && preview?.path?.length ? [cellOf(actor), ...preview.path] : [],
    cursor: cursor && isOnFloor(floor, cursor) ? cursor : undefined,
    clockRuns: view.inRealTime && view.isRunning && !view.paused && play.client.link === "connected",
  };
}

function focusOf({ view, pacing, lookingAt, subject, isHeldUp }: Play): Cell {
  if (pacing.spot && (isHeldUp || (view.hasRounds && !view.isMyTurn && !lookingAt))) return pacing.spot;
  const watched = view.entity(lookingAt?.id) ?? subject;
  if (lookingAt?.cell) return lookingAt.cell;
  if (!watched || watched.reserve) return [0, 0];
  return view.state.fog && !view.inRealTime && !view.hasRounds && !lookingAt ? leanTowardsFoe(view, watched) : cellOf(watched);
}

/** A hero sees further than a phone is wide. */
function leanTowardsFoe(view: View, hero: Entity): Cell {
  const floor = floorAround(view.state, cellOf(hero));
  const foes = view.actors.filter((foe) => foe.alive && !foe.reserve && foe.team !== hero.team && isOnFloor(floor, cellOf(foe)));
  const [[x, y] = [0, 0]] = foes.map((foe) => gap(hero, foe)).sort((a, b) => squared(a) - squared(b));
  const lean = (span: number) => clamp(Math.trunc(span / 2), -mostLean, mostLean);
  return plus(cellOf(hero), [lean(x), lean(y)]);
}

/** Where the actor could go and strike, and where its enemies could. */
function optionsOf(play: Play): Scene["marks"] {
  const { view, actor, shownAim } = play;
  // While its own march is shown, what is listed is from before it.
  if (!actor || play.isHeldUp || !same(play.match.entity(actor.id)?.at, actor.at)) return {};
  const threats = play.previews.latest("threats")?.threats ?? [];
  const pointed = shownAim || play.shownAction ? undefined : threats.find((threat) => threat.id === play.pointed?.id);
  const threatened = new Map((play.showsThreats ? threats : []).flatMap(({ cells }) => cellsOf(cells)).map((cell) => [cell.join(), cell]));
  const threat = pointed ? cellsOf(pointed.cells) : [...threatened.values()];
  if (shownAim) return { threat, range: shownAim.range };
  return {
    threat,
    foeReach: cellsOf(pointed?.moves),
    reach: pointed ? [] : cellsOf(reachOf(view, actor)),
    prey: play.marches ? view.actors.filter((foe) => canAttack(view, actor, foe)).map(cellOf) : [],
  };
}
