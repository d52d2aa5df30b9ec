import type { Answer } from "./channel.js";
import { FrayError } from "./error.js";
import type { Exchange } from "./exchange.js";
import type { Action, CommandRequest } from "./generated/wire.js";
import type { MatchModel } from "./model.js";

const MOST_WAITING = 1024;
/** Before a request that the server could not take is sent again. */
export const RETRY_PAUSE_MS = 100;

interface Command {
  action: Action;
  queue: boolean;
  settle(error?: FrayError): void;
  /** The tick at which it was first sent. */
  tick?: number;
  maybeApplied?: boolean;
  outlivedLink?: boolean;
}

/**
 * Has each command run exactly once, by the rules in docs/protocol.md. One is in flight at a time: a refused command
 * does not use its `seq`, so the next one's is known only after the answer.
 */
export class CommandQueue {
  /** The first stays until it is answered for good. */
  #waiting: Command[] = [];
  #inFlight = false;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly exchange: Exchange,
    private readonly match: MatchModel,
    private seq: number,
    private readonly onDelay: (error: FrayError) => void,
  ) {}

  get size(): number {
    return this.#waiting.length;
  }

  push(action: Action, queue: boolean, settle: Command["settle"]): void {
    if (this.size === MOST_WAITING) {
      settle(new FrayError("rate_limited", "too many commands are waiting"));
      return;
    }
    this.#waiting.push({ action, queue, settle });
    this.sendNext();
  }

  /** After joining the same seat again. */
  resume(nextSeq: number): void {
    const first = this.#waiting[0];
    this.seq = first?.maybeApplied ? Math.min(this.seq, nextSeq) : nextSeq;
    if (first?.maybeApplied) first.outlivedLink = true;
  }

  dropAll(error: FrayError): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    for (const command of this.#waiting.splice(0)) command.settle(error);
  }

  sendNext(): void {
    const first = this.#waiting[0];
    if (!first || this.#inFlight || this.#retry || this.match.behind || this.exchange.link !== "connected") return;
    const request: CommandRequest = { type: "command", seq: this.seq, action: first.action, match: this.match.code };
    if (first.queue) request.queue = true;
    first.tick ??= this.match.state.tick;
    // A timer may have moved the match on meanwhile, and the command must not land in a later turn.
    if (first.outlivedLink) request.tick = first.tick;
    this.#inFlight = true;
    this.exchange.send(request, (answer) => {
      this.#inFlight = false;
      if (this.#waiting[0] === first) this.#answered(first, answer);
      this.sendNext();
    });
  }

  #answered(command: Command, answer: Answer): void {
    if (!(answer instanceof FrayError)) {
      this.seq++;
      // Otherwise the same player used that `seq` from another connection, and this command has yet to run.
      if (!answer.duplicate || command.maybeApplied) this.#waiting.shift()?.settle();
    } else if (this.exchange.link !== "connected") {
      command.maybeApplied = true;
    } else if (answer.isTemporary) {
      this.#retry = setTimeout(() => {
        this.#retry = undefined;
        this.sendNext();
      }, RETRY_PAUSE_MS);
      if (answer.code !== "unavailable" || command.maybeApplied) return;
      command.maybeApplied = true;
      this.onDelay(answer);
    } else {
      this.#waiting.shift()?.settle(answer);
    }
  }
}
