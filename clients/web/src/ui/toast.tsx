import { asSentence } from "fray-client/words";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "./icon";

interface Toast {
  text: string;
  kind: "info" | "error";
}

const shownMs = 5000;
const mostShown = 3;
// The page's own list, and then one for each open dialog. Only the last is in front.
const lists: ((toast: Toast) => void)[] = [];

/** Says something for a few seconds. */
export function toast(text: string, kind: Toast["kind"] = "info") {
  // An action often closes its dialog as it speaks, so let that happen first.
  setTimeout(() => lists.at(-1)?.({ text, kind }));
}

export function messageOf(error: unknown): string {
  return asSentence(error instanceof Error ? error.message : String(error));
}

/** Lets the work run, and says why if it fails. */
export function attempt(work: Promise<unknown>) {
  work.catch((error: unknown) => toast(messageOf(error), "error"));
}

export function Toasts() {
  const [shown, setShown] = useState<Toast[]>([]);
  useLayoutEffect(() => {
    const add = (added: Toast) => {
      setShown((old) => [...old.filter((each) => each.text !== added.text), added].slice(-mostShown));
      setTimeout(() => setShown((old) => old.filter((each) => each !== added)), shownMs);
    };
    lists.push(add);
    return () => lists.splice(lists.indexOf(add), 1);
  }, []);
  return (
    <div class="toasts" aria-live="polite">
      {shown.map(({ text, kind }) => (
        <p key={text} class={`toast toast-${kind}`}>
          {kind === "error" && <Icon name="warning" />}
          {text}
        </p>
      ))}
    </div>
  );
}
