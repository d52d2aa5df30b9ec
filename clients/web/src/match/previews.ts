import { type Action, FrayError, type Match, type Preview, type Threat } from "fray-client";
import { same } from "./geometry";

const mostUnderWay = 2;
const mostReplies = 256;
// In real time the state changes with every tick, and nobody reads that fast.
const realTimeLifeMs = 500;
const pauseWhenBusyMs = 500;

export type Question = { action: Action; everyAim: boolean } | "threats";

export interface Reply {
  previews: Preview[];
  threats: Threat[];
  /** Why the action is not allowed. */
  refusal: string;
  stamp: string;
  time: number;
}

/** The same for the same question, in whatever order its fields were set. */
function keyOf(question: Question): string {
  if (question === "threats") return question;
  return JSON.stringify([question.action, question.everyAim], Object.keys(question.action).sort());
}

export function hasSameAim(a: Action, b: Action): boolean {
  return a.target === b.target && a.dir === b.dir && (a.at === b.at || same(a.at, b.at));
}

/** Asks the server what actions would do, ahead of need, and keeps the answers until the state changes. */
export class Previews {
  private readonly replies = new Map<string, Reply>();
  private readonly underWay = new Set<string>();
  private notBefore = 0;

  constructor(
    private readonly match: Match,
    private readonly onChange: () => void,
  ) {}

  /** The most urgent first. An outdated answer to one of them stays until the next comes, so that nothing flickers. */
  want(questions: Question[]): void {
    const wanted = new Map(questions.map((question) => [keyOf(question), question]));
    for (const [key, reply] of this.replies) {
      if (!wanted.has(key) && (!this.isCurrent(reply) || this.replies.size > mostReplies)) this.replies.delete(key);
    }
    // Requests are answered in order, so a command must not find many before it.
    if (this.match.pendingCommands > 0 || performance.now() < this.notBefore) return;
    for (const [key, question] of wanted) {
      if (this.underWay.size >= mostUnderWay) return;
      if (!this.underWay.has(key) && !this.current(question)) void this.ask(key, question);
    }
  }

  latest(question: Question): Reply | undefined {
    return this.replies.get(keyOf(question));
  }

  current(question: Question): Reply | undefined {
    const reply = this.latest(question);
    return reply && this.isCurrent(reply) ? reply : undefined;
  }

  /** From its own answer, or from that for all aims. */
  of(action: Action): Preview | undefined {
    const all = this.latest({ action: { ...action, target: undefined, at: undefined, dir: undefined }, everyAim: true });
    return all?.previews.find((preview) => hasSameAim(preview.action, action)) ?? this.latest({ action, everyAim: false })?.previews[0];
  }

  private get stamp(): string {
    return `${this.match.changes} ${String(this.match.paused)}`;
  }

  private isCurrent(reply: Reply): boolean {
    return reply.stamp === this.stamp || (this.match.inRealTime && performance.now() < reply.time + realTimeLifeMs);
  }

  private async ask(key: string, question: Question): Promise<void> {
    const { match } = this;
    const reply: Reply = { previews: [], threats: [], refusal: "", stamp: this.stamp, time: performance.now() };
    const timing = { queue: !match.isMyTurn };
    this.underWay.add(key);
    try {
      if (question === "threats") reply.threats = (await match.threats()).threats;
      else if (question.everyAim) reply.previews = await match.previewEveryAim(question.action, timing);
      else reply.previews = [await match.preview(question.action, timing)];
      this.replies.set(key, reply);
    } catch (error) {
      if (!(error instanceof FrayError)) throw error;
      if (error.isTemporary) this.notBefore = performance.now() + pauseWhenBusyMs;
      else this.replies.set(key, { ...reply, refusal: error.message });
    }
    this.underWay.delete(key);
    this.onChange();
  }
}
