import type { Cell } from "fray-client";
import { useState } from "preact/hooks";
import { directionOf, offsetOf } from "../geometry";
import type { Play } from "../play";

const deadPixels = 10;
const reachPixels = 34;

/** Steers in real time, for a finger. A keyboard has the arrows. */
export function Stick({ play }: { play: Play }) {
  const [[x, y], setKnob] = useState<Cell>([0, 0]);
  const move = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const span: Cell = [event.clientX - left - width / 2, event.clientY - top - height / 2];
    const length = Math.hypot(...span);
    const scale = reachPixels / Math.max(length, reachPixels);
    const dir = length > deadPixels ? directionOf(play.view.state, span) : undefined;
    setKnob([span[0] * scale, span[1] * scale]);
    play.held.down("stick", { heading: dir && offsetOf(dir) });
  };
  const release = () => {
    setKnob([0, 0]);
    play.held.up("stick");
  };
  return (
    <div class="match-stick" role="img" aria-label="Stick" onPointerDown={move} onPointerMove={move} onLostPointerCapture={release}>
      <span style={{ translate: `${x}px ${y}px` }} />
    </div>
  );
}
