import type { Action, Cell, Direction, State } from "fray-client";
import { directionOf, plus } from "./geometry";

interface Press {
  heading?: Cell;
  slot?: number;
  /** A tap between two of the actor's turns would otherwise do nothing. */
  notBefore: number;
  isUp: boolean;
}

/** The keys, buttons and stick that are down in real time, each by a name of its own. */
export class Held {
  aim: Direction | undefined;
  private readonly presses = new Map<string, Press>();
  private sent = JSON.stringify({ kind: "hold" });

  constructor(private readonly onChange: () => void) {}

  down(name: string, press: { heading?: Cell; slot?: number }, leastMs = 0): void {
    this.presses.set(name, { ...press, notBefore: performance.now() + leastMs, isUp: false });
    this.onChange();
  }

  up(name: string): void {
    const press = this.presses.get(name);
    if (!press || press.isUp) return;
    press.isUp = true;
    setTimeout(() => {
      if (this.presses.get(name) === press) this.presses.delete(name);
      this.onChange();
    }, press.notBefore - performance.now());
  }

  releaseAll(): void {
    this.presses.clear();
    this.onChange();
  }

  holds(slot: number | undefined): boolean {
    return [...this.presses.values()].some((press) => slot !== undefined && press.slot === slot);
  }

  /** The server may have forgotten what is held, as after a death or a lost link. */
  sendAgain(): void {
    this.sent = "";
  }

  /** The `hold` to send, unless that is the one sent last. */
  takeChange(state: State): Action | undefined {
    const presses = [...this.presses.values()];
    const heading = presses.reduce<Cell>((sum, press) => plus(sum, press.heading ?? [0, 0]), [0, 0]);
    const slots = [...new Set(presses.flatMap((press) => press.slot ?? []))];
    const action: Action = { kind: "hold", dir: directionOf(state, heading), ...(slots.length > 0 && { slots, aim: this.aim }) };
    if (JSON.stringify(action) === this.sent) return undefined;
    this.sent = JSON.stringify(action);
    return action;
  }
}
