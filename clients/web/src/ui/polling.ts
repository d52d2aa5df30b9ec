import { useEffect } from "preact/hooks";

/** Does the work now, whenever one of `inputs` changes, and at intervals while the tab is in view. */
export function usePolling(work: () => void, intervalMs: number, inputs: unknown[]) {
  useEffect(() => {
    work();
    const timer = setInterval(() => {
      if (!document.hidden) work();
    }, intervalMs);
    return () => clearInterval(timer);
  }, inputs);
}
