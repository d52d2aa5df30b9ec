import type { Match } from "fray-client";
import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that lives outside the components. It announces a change as a `Match` does. */
export class Observable {
  readonly #listeners = new Set<() => void>();

  on(_signal: "change", listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  protected changed() {
    for (const listener of this.#listeners) listener();
  }
}

type Source = Pick<Observable, "on">;

/** Renders again after each change. */
export function useChanges(source: Source) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => source.on("change", () => redraw(undefined)), [source]);
}

/** Renders again only when the status changes, since a match in real time changes many times a second. */
export function useStatus(match: Match) {
  const status = match.state.status;
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(
    () =>
      match.on("change", () => {
        if (match.state.status !== status) redraw(undefined);
      }),
    [match, status],
  );
  return status;
}
