import { applyEvent, type Cell, findEntity, type GameEvent, type MatchModel, type State } from "fray-client";
import type { Sentence } from "fray-client/words";
import type { Feed } from "./feed";
import { cellOf } from "./geometry";
import { View } from "./view";
import { phaseTitle } from "./words";

const beatMs = 80;
const bannerBeats = 11;
// Bots can play faster than anyone watches. Beyond these, the oldest events are told at once.
const mostEventsWaiting = 4096;
const mostPhasesWaiting = 4;

/** How long an event is dwelt on. None for one that only keeps the books, and so never waits for the one before it. */
function beatsOf(state: State, event: GameEvent): number | undefined {
  // Sealed choices are news, and without a map they must be read in the log.
  const slowness = state.map.length === 0 && state.mode === "simultaneous" ? 3 : 2;
  switch (event.event) {
    case "moved":
      return 1;
    case "marched": case "attacked":
      return 2;
    case "status_added": case "died":
      return 2 * slowness;
    case "hp":
      return event.applied === 0 && event.effect !== "damage" ? undefined : 3 * slowness;
    case "cast": case "used": case "missed": case "deployed": case "choice_dropped": case "level_up":
      return 3 * slowness;
    case "phase":
      return event.team ? bannerBeats : 0;
    case "finished": case "turn_ended": case "resolving": case "reserved":
      return 0;
    case "turn":
      return event.required ? 0 : undefined;
    default:
      return undefined;
  }
}

/** Shows a march, a phase or a round one event at a time, on a copy of the state. */
export class Pacing {
  /** The state that is shown, while that lags behind the match's. */
  behind: State | undefined;
  banner: (Sentence & { until: number }) | undefined;
  /** Where the event that was told last took place. */
  spot: Cell | undefined;
  isResolving = false;
  private waiting: GameEvent[] = [];
  private phasesWaiting = 0;
  private due = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly match: MatchModel,
    private readonly feed: Feed,
    private readonly onChange: () => void,
  ) {}

  /** Before the event is applied to the match. */
  hear(event: GameEvent): void {
    const { match } = this;
    const { state } = match;
    const isDwelling = !match.inRealTime && performance.now() < this.due;
    // Without a map, the foes' answer to a turn would be one heap of numbers.
    const isAnswer = !match.hasMap && !match.inRealTime && !match.isMyTurn && match.controlOf(match.seat ?? -1) === "player";
    const isPaced = state.mode === "phases" || state.mode === "simultaneous" || isAnswer || isDwelling || event.event === "marched";
    if (!this.behind && !isPaced) {
      this.feed.hear(match, event);
    } else if (!this.behind && !(isDwelling && beatsOf(state, event) !== undefined) && event.event !== "reserved") {
      this.tell(match, event);
    } else {
      if (!this.behind) this.wait();
      this.behind ??= { ...state, entities: [...state.entities] };
      this.waiting.push(event);
      if (event.event === "phase") this.phasesWaiting++;
      while (this.waiting.length > mostEventsWaiting || this.phasesWaiting > mostPhasesWaiting) this.tellNext();
    }
  }

  skip(): void {
    while (this.behind) this.tellNext();
    this.restart();
  }

  /** Forgets what has yet to be shown. */
  restart(): void {
    clearTimeout(this.timer);
    this.behind = this.banner = this.spot = undefined;
    this.waiting = [];
    this.phasesWaiting = this.due = 0;
    this.isResolving = false;
  }

  private wait(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.tellNext();
      while (this.behind && this.waiting[0] && !this.mustWait(this.behind, this.waiting[0])) this.tellNext();
      if (this.behind) this.wait();
      this.onChange();
    }, this.due - performance.now());
  }

  private mustWait(state: State, event: GameEvent): boolean {
    return performance.now() < this.due && beatsOf(state, event) !== undefined;
  }

  private tellNext(): void {
    const event = this.waiting.shift();
    if (!event || !this.behind) return;
    if (event.event === "phase") this.phasesWaiting--;
    this.tell(new View(this.match, this.behind), event);
    applyEvent(this.behind, event);
    // The `changed` that says who is in reserve comes only after the blows that hit the newcomer. On a map the
    // newcomer's cell comes with it, so there it has to wait.
    if (event.event === "reserved" || (event.event === "deployed" && !this.match.hasMap)) {
      applyEvent(this.behind, { event: "changed", id: event.id, reserve: event.event === "reserved" });
    }
    if (this.waiting.length === 0) this.behind = undefined;
  }

  private tell(match: MatchModel, event: GameEvent): void {
    this.feed.hear(match, event);
    const beats = beatsOf(match.state, event);
    if (beats === undefined) return;
    const now = performance.now();
    // Whoever only watches should catch up rather than lose whole phases.
    this.due = now + (beats * beatMs) / (match.seat === undefined ? Math.max(this.phasesWaiting, 1) : 1);
    const actor = "id" in event ? findEntity(match.state, event.id) : undefined;
    if (actor) this.spot = cellOf(actor);
    if (event.event === "resolving") this.isResolving = true;
    if (event.event !== "phase") return;
    this.isResolving = false;
    const title = event.team ? phaseTitle(match.state, event.team) : { text: `Round ${event.round}`, tone: "notice" as const };
    this.banner = { ...title, until: now + bannerBeats * beatMs };
  }
}
