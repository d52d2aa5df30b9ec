import { useLayoutEffect, useRef } from "preact/hooks";
import { useMedia } from "../hooks";
import type { Play } from "../play";
import { sceneOf } from "./compose";
import { listenToPointers } from "./pointers";
import { Renderer } from "./renderer";
import { Stick } from "./stick";

export function Board({ play }: { play: Play }) {
  const host = useRef<HTMLDivElement>(null);
  const current = useRef<Renderer>();
  const hasFingers = useMedia("(any-pointer: coarse)");
  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const renderer = (current.current = new Renderer(host.current));
    const show = () => renderer.show(sceneOf(play), play.feed.cues, play.sprites);
    const stops = [play.onChange(show), listenToPointers(host.current, play, renderer)];
    show();
    return () => {
      for (const stop of stops) stop();
      renderer.close();
    };
  }, [play]);
  return (
    <>
      <div ref={host} class="match-board" />
      <div class="match-zoom">
        <button type="button" aria-label="Zoom in" onClick={() => current.current?.zoomBy(1)}>+</button>
        <button type="button" aria-label="Zoom out" onClick={() => current.current?.zoomBy(-1)}>−</button>
      </div>
      {hasFingers && play.view.inRealTime && play.actor && <Stick play={play} />}
    </>
  );
}
