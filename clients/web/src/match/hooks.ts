import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { press } from "./keys";
import type { Play } from "./play";

const leastRedrawMs = 120;

/** Renders again after each change, but in real time only a few times a second. */
export function useChanges(play: Play): void {
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  useLayoutEffect(() => {
    let last = 0;
    return play.onChange((isUrgent) => {
      if (!isUrgent && performance.now() < last + leastRedrawMs) return;
      last = performance.now();
      redraw(undefined);
    });
  }, [play]);
}

export function useMedia(query: string): boolean {
  const [list] = useState(() => matchMedia(query));
  const [matches, setMatches] = useState(list.matches);
  useLayoutEffect(() => {
    list.onchange = () => setMatches(list.matches);
    return () => (list.onchange = null);
  }, [list]);
  return matches;
}

export function useKeys(play: Play, stage: RefObject<HTMLElement>): void {
  useLayoutEffect(() => {
    const down = (event: KeyboardEvent) => {
      const control = event.target instanceof Element ? event.target.closest("button, a, summary, input, select, textarea, .match-scroll") : null;
      const isControls = control?.matches("button, a, summary") ? ["Enter", " "].includes(event.key) : control !== null;
      if (isControls || event.ctrlKey || event.metaKey || event.altKey || !press(play, event)) return;
      event.preventDefault();
      // The next Enter is then for the battle, and not for a button that was pressed earlier.
      stage.current?.focus({ preventScroll: true });
    };
    const stop = new AbortController();
    const { signal } = stop;
    addEventListener("keydown", down, { signal });
    addEventListener("keyup", (event) => play.held.up(event.code), { signal, capture: true });
    addEventListener("blur", () => play.held.releaseAll(), { signal });
    return () => stop.abort();
  }, [play, stage]);
}

let lastDevice = "";
addEventListener("pointerdown", (event) => (lastDevice = event.pointerType), true);
addEventListener("keydown", () => (lastDevice = "keyboard"), true);

/** Of the latest press. Not every browser's click says whether a finger made it. */
export const isByTouch = (): boolean => lastDevice === "touch";

/** For a button of the battle. A pointer leaves the focus where it was, so that Enter and space keep their meanings. */
export function pressing(handler: (byTouch: boolean) => void) {
  return {
    onMouseDown: (event: MouseEvent) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement && !document.activeElement.closest("dialog")) document.activeElement.blur();
    },
    onClick: (event: MouseEvent) => handler(event.detail > 0 && isByTouch()),
  };
}

/** For what a mouse or the keyboard's focus can rest on. */
export function resting(handler: (isOn: boolean) => void) {
  const byMouse = (isOn: boolean) => (event: PointerEvent) => {
    if (event.pointerType !== "touch") handler(isOn);
  };
  return { onPointerEnter: byMouse(true), onPointerLeave: byMouse(false), onFocus: () => handler(true), onBlur: () => handler(false) };
}
