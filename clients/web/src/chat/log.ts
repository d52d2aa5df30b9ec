import type { Match, Said } from "fray-client";
import { Observable } from "../app/observable";
import { deviceStore } from "../app/storage";
import { toast } from "../ui";

const mostLettersInToast = 100;

/** A match's chat, and how much of it the player has yet to see. */
export class ChatLog extends Observable {
  lines: readonly Said[] = [];
  unread = 0;

  readonly #viewsInSight = new Set<Element>();

  constructor(readonly match: Match) {
    super();
    this.#takeLines();
    match.on("snapshot", () => this.#takeLines());
    match.on("chat", (line) => {
      if (this.#viewsInSight.size === 0) toast(`${shortened(line.name)}: ${shortened(line.text)}`);
      this.#takeLines();
    });
  }

  /** It is in sight without a dialog. */
  get isOnPage(): boolean {
    return [...this.#viewsInSight].some((view) => !view.closest("dialog"));
  }

  setInSight(view: Element, isInSight: boolean) {
    if (isInSight) this.#viewsInSight.add(view);
    else this.#viewsInSight.delete(view);
    this.#read();
  }

  #takeLines() {
    const { chatLines, code, seat } = this.match;
    if (chatLines === this.lines) return;
    const readAt = Number(deviceStore.get(`read.${code}`));
    const isNews = (line: Said) => !line.time || (line.seat !== seat && Date.parse(line.time) > readAt);
    this.unread += chatLines.filter((line) => !this.lines.includes(line) && isNews(line)).length;
    this.lines = chatLines;
    this.#read();
  }

  #read() {
    if (this.#viewsInSight.size > 0 && this.unread > 0) {
      this.unread = 0;
      deviceStore.set(`read.${this.match.code}`, String(Date.now()));
    }
    this.changed();
  }
}

function shortened(text: string): string {
  const letters = Array.from(text);
  return letters.length > mostLettersInToast ? `${letters.slice(0, mostLettersInToast).join("")}…` : text;
}
