import type { Cell, Match } from "fray-client";

export interface Sprites {
  image: ImageBitmap;
  tile: Cell;
}

// A rematch or a replay has the same pack.
let latest: { hash: string; sprites: Sprites } | undefined;

export async function loadSprites(match: Match): Promise<Sprites | undefined> {
  const { tileset } = match.state;
  if (!tileset) return undefined;
  if (latest?.hash === tileset.hash) return latest.sprites;
  const image = await createImageBitmap(new Blob([await match.tileset()], { type: "image/png" }));
  latest = { hash: tileset.hash, sprites: { image, tile: tileset.tile } };
  return latest.sprites;
}
