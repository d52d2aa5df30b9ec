import type { Cell } from "fray-client";
import type { Spot } from "../aim";
import { isOnFloor, minus, same } from "../geometry";
import { isByTouch } from "../hooks";
import type { Play } from "../play";
import { choose, giveUp, hover, ping } from "../pointing";
import type { Renderer } from "./renderer";

const leastDragPixels = 10;
const wheelPixelsPerStep = 200;

/** Clicks and taps choose, a drag moves the view, and a pinch or the wheel zooms. Returns a function that stops. */
export function listenToPointers(host: HTMLElement, play: Play, renderer: Renderer): () => void {
  const fingers = new Map<number, Cell>();
  let isDragging = false;
  let hovered: Cell | undefined;

  const spotAt = (event: MouseEvent): Spot | undefined => {
    const { left, top } = host.getBoundingClientRect();
    const cell = renderer.camera.cellAt(event.clientX - left, event.clientY - top);
    const { view } = play;
    const { floor } = renderer.camera;
    return floor && isOnFloor(floor, cell) ? { cell, id: view.actorAt(cell)?.id } : undefined;
  };
  const drag = (event: PointerEvent, from: Cell) => {
    const to: Cell = [event.clientX, event.clientY];
    isDragging ||= fingers.size > 1 || Math.hypot(...minus(to, from)) > leastDragPixels;
    if (!isDragging) return;
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (other) renderer.camera.zoomByFactor(Math.hypot(...minus(to, other)) / (Math.hypot(...minus(from, other)) || 1));
    else renderer.camera.drag(...minus(to, from));
    renderer.wake();
  };

  const stop = new AbortController();
  const on = <Name extends keyof HTMLElementEventMap>(name: Name, listener: (event: HTMLElementEventMap[Name]) => void) =>
    host.addEventListener(name, listener, { signal: stop.signal, passive: false });
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (fingers.size === 0) isDragging = false;
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    host.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    const from = fingers.get(event.pointerId);
    if (from) drag(event, from);
    const spot = spotAt(event);
    if (from || same(spot?.cell, hovered)) return;
    hovered = spot?.cell;
    hover(play, spot);
  });
  on("pointerup", (event) => fingers.delete(event.pointerId));
  on("pointercancel", (event) => fingers.delete(event.pointerId));
  on("pointerleave", (event) => {
    hovered = undefined;
    if (event.pointerType !== "touch") hover(play, undefined);
  });
  on("click", (event) => {
    const spot = spotAt(event);
    if (!isDragging) play.input(() => spot && choose(play, spot, isByTouch()));
  });
  on("contextmenu", (event) => {
    event.preventDefault();
    const spot = spotAt(event);
    if (play.chosen) giveUp(play);
    else if (spot && play.view.seat !== undefined) ping(play, spot);
    play.changed();
  });
  on("wheel", (event) => {
    event.preventDefault();
    renderer.zoomBy(-event.deltaY / wheelPixelsPerStep);
  });
  return () => stop.abort();
}
