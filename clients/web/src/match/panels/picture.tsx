import { useLayoutEffect, useRef } from "preact/hooks";
import { paintLook } from "../board/art";
import type { Look } from "../looks";
import type { Sprites } from "../sprites";

const glyphPixels = 96;

/** A sprite or a glyph beside a name that says the same. */
export function Picture({ look, sprites }: { look: Look; sprites: Sprites | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const tile = look.sprite === undefined ? undefined : sprites?.tile;
  useLayoutEffect(() => {
    if (!canvas.current) return;
    [canvas.current.width, canvas.current.height] = tile ?? [glyphPixels, glyphPixels];
    paintLook(canvas.current, look, sprites);
  }, [look.glyph, look.color, look.sprite, sprites]);
  return <canvas ref={canvas} class={`match-picture ${tile ? "is-sprite" : ""}`} aria-hidden="true" />;
}
