import { type Events, type GameEvent, isHand, type MatchModel } from "fray-client";
import { capitalised, counted, narrate, type Sentence, titleOr } from "fray-client/words";
import { type Cue, cueFor, cueMs } from "./cues";
import { cellOf, floorNumber } from "./geometry";
import { listText } from "./words";

const mostLines = 200;
const mostCues = 128;
const mostKindsNamed = 5;
const togetherMs = 350;

export interface LogLine extends Sentence {
  number: number;
  times: number;
}

/** What events leave behind: lines for the log, and cues for the board. */
export class Feed {
  lines: LogLine[] = [];
  cues: Cue[] = [];
  /** The skills of the viewer's seat, in the order of their latest casts. */
  casts: { id: number; slot: number }[] = [];
  private count = 0;
  /** The moves that share the last line. */
  private moves: Events["item_moved"][] = [];
  private used: Events["used"] | undefined;

  /** `match` is as it was before the event. */
  hear(match: MatchModel, event: GameEvent): void {
    // There may be thousands, and none is news.
    if (event.event === "flew") return;
    if (event.event === "used") this.used = event;
    if (event.event === "turn_ended") this.used = undefined;
    if (event.event === "cast" && match.isMyTurn) {
      this.casts = [...this.casts.filter(({ id, slot }) => id !== event.id || slot !== event.slot), event];
    }
    const sentence = isDistant(match, event) ? undefined : narrate(match, event);
    if (sentence && event.event === "item_moved") this.tellMove(match, event, sentence);
    else if (sentence) this.say(sentence);

    const cue = cueFor(match.state, event, performance.now());
    if (!cue) return;
    cue.row = this.cues.filter((other) => other.id === cue.id && other.text && cue.time - other.time < togetherMs).length;
    this.cues = [...this.cues.filter((other) => cue.time - other.time < cueMs), cue].slice(-mostCues);
  }

  say(sentence: Sentence): void {
    this.moves = [];
    const last = this.lines.at(-1);
    if (last?.text === sentence.text) this.lines = [...this.lines.slice(0, -1), { ...last, times: last.times + 1 }];
    else this.lines = [...this.lines, { ...sentence, number: this.count++, times: 1 }].slice(-mostLines);
  }

  /** Items that go the same way one after another share a line. A card that is played needs none for its way to a pile. */
  private tellMove(match: MatchModel, moved: Events["item_moved"], alone: Sentence): void {
    if (moved.how === "move" && this.used?.id === moved.id && this.used.item === moved.item) {
      this.used = undefined;
      return;
    }
    const wayOf = ({ id, how, from, into, target }: Events["item_moved"]) => [id, how, from, into, target].join();
    const moves = [...this.moves.filter((other) => wayOf(other) === wayOf(moved)), moved];
    const together = moves.length > 1 ? narrate(match, { ...moved, item: undefined, title: itemsText(match, moves) }) : undefined;
    if (together) this.lines = this.lines.slice(0, -1);
    this.say(together ?? alone);
    this.moves = moves;
  }
}

const early = new WeakMap<MatchModel, { feed: Feed; stop: () => void }>();

/** A match's opening events come before its screen does. Call this when the client begins to follow it. */
export function prepareMatch(match: MatchModel): void {
  const feed = new Feed();
  early.set(match, { feed, stop: match.on("event", (event) => feed.hear(match, event)) });
}

/** With what was heard since `prepareMatch`. From now on the caller must feed it. */
export function takeFeed(match: MatchModel): Feed {
  const prepared = early.get(match);
  prepared?.stop();
  return prepared?.feed ?? new Feed();
}

function itemsText(match: MatchModel, moves: Events["item_moved"][]): string {
  const counts = new Map<string, number>();
  for (const { title, item = "" } of moves) {
    const name = capitalised(titleOr(title, item));
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  if (counts.size > mostKindsNamed || counts.has("")) {
    return counted(moves.length, match.entity(moves[0]?.id)?.zones?.some(isHand) ? "card" : "item");
  }
  return listText([...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name)));
}

/** A friend's fight on another floor would bury the player's own. Only its outcome for the friend is news. */
function isDistant(match: MatchModel, event: GameEvent): boolean {
  if (match.state.mode !== "loose") return false;
  const mine = match.myActor;
  const entity = "entity" in event ? event.entity : "id" in event ? match.entity(event.id) : undefined;
  if (!mine?.alive || !entity || match.isMine(entity)) return false;
  if (entity.seat !== undefined && (event.event === "died" || event.event === "revived")) return false;
  return floorNumber(match.state, cellOf(entity)) !== floorNumber(match.state, cellOf(mine));
}
