import type { ChatMessage, Match } from "fray-client";
import { Observable } from "../app/observable";
import { toast } from "../ui";

const mostLines = 200;
const mostLettersInToast = 100;

/** The server keeps no chat, so this holds what was said since the match was opened. */
export class ChatLog extends Observable {
  lines: (ChatMessage & { key: number })[] = [];
  unread = 0;

  #heard = 0;
  readonly #viewsInSight = new Set<Element>();

  constructor(readonly match: Match) {
    super();
    match.on("chat", (line) => {
      this.lines = [...this.lines, { ...line, key: this.#heard++ }].slice(-mostLines);
      if (this.#viewsInSight.size === 0) {
        this.unread++;
        toast(`${shortened(line.name)}: ${shortened(line.text)}`);
      }
      this.changed();
    });
  }

  /** It is in sight without a dialog. */
  get isOnPage(): boolean {
    return [...this.#viewsInSight].some((view) => !view.closest("dialog"));
  }

  setInSight(view: Element, isInSight: boolean) {
    if (isInSight) this.#viewsInSight.add(view);
    else this.#viewsInSight.delete(view);
    if (isInSight) this.unread = 0;
    this.changed();
  }
}

function shortened(text: string): string {
  const letters = Array.from(text);
  return letters.length > mostLettersInToast ? `${letters.slice(0, mostLettersInToast).join("")}…` : text;
}
