import { useRef } from "preact/hooks";
import { attempt } from "./toast";

/** Gives a function that attempts work unless earlier work is under way, so that a double tap makes one match. */
export function useOneAtATime() {
  const busy = useRef(false);
  return (work: () => Promise<unknown>) => {
    if (busy.current) return;
    busy.current = true;
    attempt(work().finally(() => (busy.current = false)));
  };
}
