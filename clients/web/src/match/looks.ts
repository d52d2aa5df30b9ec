// How things look when they have no sprite, and the colours that the board shares with the panels.
import type { Entity, State } from "fray-client";
import type { Tone } from "fray-client/words";
import { terrainOf } from "./geometry";

export type Side = "mine" | "friend" | "foe" | "none";

export interface Look {
  glyph: string;
  color: string;
  sprite: number | undefined;
}

export const sideColors: Record<Side, string> = { mine: "#f5c85b", friend: "#6fb6ff", foe: "#ff6a5f", none: "#d7d7af" };
export const toneColors: Record<Tone, string> = { plain: "#f2eee4", good: "#7fdc9a", bad: "#ff8f85", notice: "#ffd98f" };

export const builtInTiles: Record<string, { title: string; color: string } | undefined> = {
  " ": { title: "Unexplored", color: "#000000" },
  ".": { title: "Floor", color: "#878787" },
  "#": { title: "Wall", color: "#a5a5d7" },
  "+": { title: "Door", color: "#d7875f" },
  "'": { title: "Open door", color: "#d7875f" },
  ">": { title: "Stairs down", color: "#ffffff" },
  "<": { title: "Stairs up", color: "#ffffff" },
  "*": { title: "Goal", color: "#ffd700" },
  "~": { title: "Water", color: "#3a9be0" },
};

export function lookOfThing(thing: { glyph: string; color?: string; sprite?: number }, side: Side = "none"): Look {
  const color = thing.color && /^#[0-9a-f]{6}$/i.test(thing.color) ? thing.color : sideColors[side];
  return { glyph: thing.glyph, color, sprite: thing.sprite };
}

export function lookOf(entity: Entity, side: Side): Look {
  if (entity.type !== "actor" || entity.alive) return lookOfThing(entity, side);
  return { glyph: entity.corpse ?? "", color: "#a87878", sprite: entity.corpse_sprite };
}

export function lookOfTile(state: State, tile: string): Look {
  const own = terrainOf(state, tile);
  if (own) return lookOfThing(own);
  return { glyph: tile, color: builtInTiles[tile]?.color ?? sideColors.none, sprite: state.tileset?.terrain[tile] };
}
