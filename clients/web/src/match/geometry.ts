// Cells, directions and floors. Nothing here knows what is allowed.
import type { Cell, Direction, Entity, Floor, State, Terrain } from "fray-client";

const offsets: Record<Direction, Cell> = {
  n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1],
};
const clockwiseFromEast: Direction[] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];

export const plus = (a: Cell, b: Cell): Cell => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Cell, b: Cell): Cell => [a[0] - b[0], a[1] - b[1]];
export const same = (a?: Cell, b?: Cell): boolean => a !== undefined && a[0] === b?.[0] && a[1] === b[1];
export const squared = ([x, y]: Cell): number => x * x + y * y;
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most));

export const hasDiagonals = (state: State): boolean => state.directions !== 4;
export const offsetOf = (dir: Direction): Cell => offsets[dir];

/** The nearest of the scenario's directions. */
export function directionOf(state: State, [x, y]: Cell): Direction | undefined {
  if (x === 0 && y === 0) return undefined;
  const eighths = hasDiagonals(state) ? 1 : 2;
  const turn = Math.round(Math.atan2(y, x) / ((eighths * Math.PI) / 4)) * eighths;
  return clockwiseFromEast[(turn + 8) % 8];
}

export function within(state: State, span: Cell, range: number): boolean {
  return hasDiagonals(state) ? squared(span) <= range * range + range : Math.abs(span[0]) + Math.abs(span[1]) <= range;
}

export const cellOf = (entity: Entity): Cell => [Math.floor(entity.at[0]), Math.floor(entity.at[1])];

export function closestCell(entity: Entity, to: Cell): Cell {
  const [x, y] = cellOf(entity);
  return [clamp(to[0], x, x + entity.size[0] - 1), clamp(to[1], y, y + entity.size[1] - 1)];
}

export const covers = (entity: Entity, cell: Cell): boolean => !entity.reserve && same(closestCell(entity, cell), cell);

export function gap(from: Entity, to: Entity): Cell {
  const end = closestCell(to, cellOf(from));
  return minus(end, closestCell(from, end));
}

export function isOnFloor({ at, size }: Floor, [x, y]: Cell): boolean {
  return x >= at[0] && x < at[0] + size[0] && y >= at[1] && y < at[1] + size[1];
}

export function floorNumber(state: State, cell: Cell): number {
  return Math.max(state.floors.findIndex((floor) => isOnFloor(floor, cell)), 0);
}

export function floorAround(state: State, cell: Cell): Floor {
  return state.floors[floorNumber(state, cell)] ?? { at: [0, 0], size: [state.map[0]?.length ?? 0, state.map.length] };
}

export function keepOn({ at, size }: Floor, [x, y]: Cell): Cell {
  return [clamp(x, at[0], at[0] + size[0] - 1), clamp(y, at[1], at[1] + size[1] - 1)];
}

/** A space stands for the unknown. */
export const tileAt = (state: State, [x, y]: Cell): string => state.map[y]?.[x] ?? " ";

export function terrainOf(state: State, tile: string): Terrain | undefined {
  return state.terrain?.find((terrain) => terrain.glyph === tile);
}

export function findTile(state: State, floor: Floor, tile: string): Cell | undefined {
  for (let y = floor.at[1]; y < floor.at[1] + floor.size[1]; y++) {
    const x = state.map[y]?.indexOf(tile) ?? -1;
    if (x >= 0) return [x, y];
  }
  return undefined;
}
