import type { Match } from "fray-client";
import { Observable } from "../app/observable";
import { messageOf, toast } from "../ui";

/** Step 0 of a recording is before the start, where there is nothing to see. */
export const firstStep = 1;

const stepsPerSecond = 3;
// Well within a server's rate limit.
const beatMs = 40;
// A stall is not made up for.
const longestBeatMs = 500;
// Each look at a live match may make the server play it from its start.
const liveLookMs = 1000;
const mostStepsAtOnce = 1000;

/** The clock of a replay, since the server keeps none. One request is under way at a time. */
export class ReplayPlayer extends Observable {
  isPlaying = false;
  speed = 1;
  /** Where the slider is, until the server has got there. */
  wantedStep: number | undefined;

  #wantedView: string | undefined;
  #isBusy = false;
  #hasCaughtUp = false;
  #countedAt = 0;
  /** Steps, or in real time ticks, that are due. Below zero after a step that covered many ticks. */
  #owed = 0;

  constructor(private readonly match: Match) {
    super();
  }

  get step(): number {
    return this.wantedStep ?? this.match.playback?.step ?? 0;
  }

  get steps(): number {
    return this.match.playback?.steps ?? 0;
  }

  /** It keeps up with a match that goes on, which only an operator can watch. */
  get isLive(): boolean {
    return this.isPlaying && this.#hasCaughtUp;
  }

  /** Gives the function that stops it. */
  run(): () => void {
    const timer = setInterval(() => void this.#beat(), beatMs);
    return () => clearInterval(timer);
  }

  toggle() {
    if (!this.isPlaying && this.step >= this.steps && !this.match.playback?.live) this.goTo(firstStep);
    this.#hasCaughtUp = false;
    this.isPlaying = !this.isPlaying;
    this.#countedAt = performance.now();
    this.changed();
  }

  goLive() {
    this.goTo(this.steps);
    this.toggle();
  }

  goTo(step: number) {
    this.wantedStep = Math.min(Math.max(step, firstStep), this.steps);
    this.isPlaying = false;
    this.#owed = 0;
    this.changed();
    void this.#beat();
  }

  setView(team: string) {
    this.#wantedView = team;
    this.changed();
  }

  get view(): string {
    return this.#wantedView ?? this.match.playback?.team ?? "";
  }

  setSpeed(speed: number) {
    this.speed = speed;
    this.changed();
  }

  async #beat() {
    const isIdle = !this.isPlaying && this.wantedStep === undefined && this.#wantedView === undefined;
    if (isIdle || this.#isBusy || !this.match.following) return;
    this.#isBusy = true;
    try {
      if (this.wantedStep === undefined && this.#wantedView === undefined) await this.#playOn();
      else await this.#seek();
    } catch (error) {
      this.isPlaying = false;
      // Leaving cuts off the request that was under way.
      if (!this.match.ending) toast(messageOf(error), "error");
    }
    this.#isBusy = false;
    this.changed();
  }

  async #seek() {
    const step = this.wantedStep;
    const team = this.#wantedView;
    // A single step comes as events, which the screen can tell and animate.
    const isNext = team === undefined && step === (this.match.playback?.step ?? 0) + 1;
    try {
      await (isNext ? this.match.step() : this.match.seek({ step, team }));
    } finally {
      if (this.wantedStep === step) this.wantedStep = undefined;
      if (this.#wantedView === team) this.#wantedView = undefined;
    }
  }

  async #playOn() {
    const { match } = this;
    const now = performance.now();
    if (match.playback?.live && this.step >= this.steps) this.#hasCaughtUp = true;
    if (this.#hasCaughtUp) return this.#keepUp(now);
    const seconds = Math.min(now - this.#countedAt, longestBeatMs) / 1000;
    this.#countedAt = now;
    this.#owed += seconds * this.speed * (match.state.tick_rate || stepsPerSecond);
    const due = Math.floor(this.#owed);
    if (due < 1) return;
    const tick = match.playback?.tick ?? 0;
    await match.step(match.inRealTime ? { until_tick: tick + due } : { count: due });
    this.#owed -= match.inRealTime ? Math.max((match.playback?.tick ?? 0) - tick, due) : due;
    this.#stopAtEnd();
  }

  async #keepUp(now: number) {
    if (this.step >= this.steps && now < this.#countedAt + liveLookMs) return;
    this.#countedAt = now;
    await this.match.step({ count: mostStepsAtOnce });
    this.#stopAtEnd();
  }

  #stopAtEnd() {
    if (this.step >= this.steps && !this.match.playback?.live) this.isPlaying = false;
  }
}
