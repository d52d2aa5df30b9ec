import { type Action, type Cell, type Entity, runsHave } from "fray-client";
import type { Spot } from "./aim";
import { cellOf, closestCell, covers, directionOf, gap, minus, same, tileAt, within } from "./geometry";
import type { View } from "./view";

export function reachOf(view: View, user: Entity) {
  return view.waysOf(user, { kind: "march" })[0]?.cells;
}

export function canAttack(view: View, user: Entity, foe: Entity): boolean {
  return view.waysOf(user, { kind: "attack" }).some((way) => way.target === foe.id);
}

export const isOverItem = (view: View, user: Entity): boolean => view.items.some((item) => covers(user, cellOf(item)));
export const isOnStairs = (view: View, user: Entity): boolean => "<>".includes(tileAt(view.state, cellOf(user)));

/** What a click on a spot most likely means. Whether that is allowed is for the server to say. */
export function intentAt(view: View, user: Entity, spot: Spot, marches: boolean): Action | undefined {
  const there = view.entity(spot.id);
  if (there?.alive && there.team !== user.team) {
    if (canAttack(view, user, there)) return { kind: "attack", target: there.id };
    if (!view.hasMap || !spot.cell) return undefined;
    if (marches || within(view.state, gap(user, there), 1)) return { kind: "attack", target: there.id };
    return { kind: "move", dir: directionOf(view.state, gap(user, there)) };
  }
  return spot.cell && intentOnGround(view, user, spot.cell, marches);
}

function intentOnGround(view: View, user: Entity, cell: Cell, marches: boolean): Action | undefined {
  const span = minus(cell, closestCell(user, cell));
  if (same(span, [0, 0])) {
    if (isOverItem(view, user)) return { kind: "pick_up" };
    return isOnStairs(view, user) ? { kind: "stairs" } : undefined;
  }
  const tile = tileAt(view.state, cell);
  const isNext = within(view.state, span, 1);
  // A door is opened by a step.
  if (marches && (runsHave(reachOf(view, user), cell) || !isNext || tile !== "+")) return { kind: "march", at: cell };
  if (isNext || view.hasRounds || tile === " ") return { kind: "move", dir: directionOf(view.state, span) };
  return { kind: "travel", at: cell };
}
