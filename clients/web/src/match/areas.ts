// Where somebody else's skill lands. One's own aim comes from previews, but wind-ups and casts give only a shape.
import type { Area, Cell, Direction, Entity, State } from "fray-client";
import { cellOf, closestCell, covers, hasDiagonals, minus, offsetOf, plus, squared, terrainOf, tileAt, within } from "./geometry";

const steps = ([x, y]: Cell): number => Math.max(Math.abs(x), Math.abs(y));

/** The cell `step` moves along a span. `up` settles a line that runs exactly between two cells. */
function along(span: Cell, step: number, up: boolean): Cell {
  const length = steps(span);
  const part = (whole: number) => Math.floor((2 * whole * step + length - (up ? 0 : 1)) / (2 * length));
  return [part(span[0]), part(span[1])];
}

function blocks(state: State, cell: Cell, what: "shots" | "walking"): boolean {
  const tile = tileAt(state, cell);
  const own = terrainOf(state, tile);
  return own ? (own.blocks ?? []).includes(what) : "#+ ".includes(tile);
}

const isSolid = (state: State, cell: Cell): boolean => blocks(state, cell, "shots") && blocks(state, cell, "walking");

function hasClearLine(state: State, from: Cell, to: Cell): boolean {
  const span = minus(to, from);
  return [true, false].some((up) => {
    for (let step = 1; step < steps(span); step++) {
      if (blocks(state, plus(from, along(span, step, up)), "shots")) return false;
    }
    return true;
  });
}

function line(state: State, origin: Cell, span: Cell, length: number): Cell[] {
  const cells: Cell[] = [];
  for (let step = 1; steps(span) > 0 && step <= length; step++) {
    let cell = plus(origin, along(span, step, true));
    if (blocks(state, cell, "shots")) cell = plus(origin, along(span, step, false));
    if (isSolid(state, cell) || (!hasDiagonals(state) && !within(state, minus(cell, origin), length))) break;
    cells.push(cell);
    if (blocks(state, cell, "shots")) break;
  }
  return cells;
}

function isInCone(span: Cell, axis: Cell): boolean {
  const dot = span[0] * axis[0] + span[1] * axis[1];
  return dot > 0 && 2 * dot * dot >= squared(span) * squared(axis);
}

function cellsOf(state: State, area: Area, origin: Cell, aim: Cell): Cell[] {
  if (area.shape === "line") return line(state, origin, minus(aim, origin), area.size);
  const isCone = area.shape === "cone";
  const centre = isCone ? origin : aim;
  const reach = Math.min(area.size, Math.max(state.map.length, state.map[0]?.length ?? 0));
  const cells: Cell[] = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cell = plus(centre, [x, y]);
      if (!within(state, [x, y], area.size) || (isCone && !isInCone([x, y], minus(aim, origin)))) continue;
      if (!isSolid(state, cell) && hasClearLine(state, centre, cell)) cells.push(cell);
    }
  }
  return cells;
}

export function cellsHitAt(state: State, user: Entity, area: Area | undefined, aim: Cell): Cell[] {
  return area ? cellsOf(state, area, closestCell(user, aim), aim) : [aim];
}

export function cellsHitTowards(state: State, user: Entity, area: Area | undefined, dir: Direction, range: number): Cell[] {
  const way = offsetOf(dir);
  const edge = closestCell(user, plus(cellOf(user), [way[0] * user.size[0], way[1] * user.size[1]]));
  const ray = line(state, edge, way, Math.max(range, 1));
  const foes = state.entities.filter((entity) => entity.alive && entity.team !== user.team);
  const stop = ray.findIndex((cell) => foes.some((foe) => covers(foe, cell)));
  if (stop >= 0) ray.length = stop + 1;
  return area ? cellsOf(state, area, edge, ray.at(-1) ?? plus(edge, way)) : ray;
}

/** A wind-up that follows an actor lands wherever that actor is by then, so it marks no cells. */
export function cellsOfWindups(state: State, caster: Entity): Cell[] {
  return (caster.windups ?? []).flatMap(({ dir, at, area, range, target }) => {
    if (dir) return cellsHitTowards(state, caster, area, dir, range ?? 0);
    if (at) return cellsHitAt(state, caster, area, at);
    return target === "self" && area ? cellsHitAt(state, caster, area, cellOf(caster)) : [];
  });
}
