import { type Action, type Cell, type Entity, MatchModel, type State } from "fray-client";
import { covers } from "./geometry";
import type { Side } from "./looks";

/** A match as the screen shows it, whose state may lag while a round plays out. It is made anew after each change. */
export class View extends MatchModel {
  readonly actors: Entity[] = [];
  readonly items: Entity[] = [];
  readonly mine: Entity[];
  readonly inPhases = this.state.mode === "phases";
  readonly isSimultaneous = this.state.mode === "simultaneous";
  readonly hasRounds = this.inPhases || this.isSimultaneous;
  readonly isRunning = this.state.status === "running";

  constructor({ code, players, paused, seat }: MatchModel, state: State) {
    super({ type: "snapshot", match: code, rev: 0, players, paused, state }, seat);
    // One pass, since there may be ten thousand objects.
    for (const entity of state.entities) {
      if (entity.type === "actor") this.actors.push(entity);
      else if (entity.type === "item") this.items.push(entity);
    }
    this.mine = this.actors.filter((actor) => this.isMine(actor));
  }

  /** The living go before the dead. */
  actorAt(cell: Cell): Entity | undefined {
    const there = this.actors.filter((actor) => covers(actor, cell));
    return there.find((actor) => actor.alive) ?? there[0];
  }

  /** A spectator takes the side of the first seat. */
  sideOf(entity: Entity): Side {
    if (this.isMine(entity)) return "mine";
    if (entity.type !== "actor") return "none";
    const team = this.state.team ?? this.actors.find((actor) => actor.seat !== undefined)?.team;
    return entity.team === team ? "friend" : "foe";
  }

  override isInParty({ seat, id }: Entity): boolean {
    return seat !== undefined && this.actors.some((other) => other.seat === seat && other.id !== id);
  }

  /** Whether an open turn waits for that actor. */
  isDue(id: number): boolean {
    return [this.state.turn, ...(this.state.turns ?? [])].some((turn) => turn?.actor === id || turn?.actors?.includes(id));
  }

  /** Whether it has acted in this phase or in its pool's turn, or sealed its choice for this round. */
  isDone(actor: Entity): boolean {
    const { state } = this;
    if (!actor.alive || actor.reserve || actor.seat === undefined || !state.turn || this.isDue(actor.id)) return false;
    if (this.isSimultaneous) {
      return this.isMine(actor) && (this.myOrders?.choices ?? []).some((choice) => choice.actor === actor.id || choice.kind === "end_turn");
    }
    if (!this.inPhases) return this.isMine(actor) && actor.pool !== undefined && actor.pool === this.entity(state.turn.actor)?.pool;
    // Under fog, another team's turn does not say whom it waits for.
    const isTold = !state.fog || !state.team || actor.team === state.team;
    return actor.team === state.phase && isTold && state.controls[actor.seat] !== "bot";
  }

  /** The actor whose required prompt waits. */
  get mustAnswerFor(): Entity | undefined {
    const actor = this.isMyTurn && this.state.turn?.required ? this.entity(this.state.turn.actor) : undefined;
    return actor?.prompts?.length ? actor : undefined;
  }

  fightOf(seat: number | undefined): number[] | undefined {
    return this.state.fights?.find((fight) => seat !== undefined && fight.includes(seat));
  }

  /** The seats that hold the viewer up. The fallen wait for everyone. */
  get awaitedSeats(): number[] {
    if (this.isMyTurn) return [];
    const open = [...this.state.controls.keys()].filter((seat) => this.hasOpenTurn(seat));
    if (this.state.mode !== "loose" || !this.mine.some((actor) => actor.alive)) return open;
    return open.filter((seat) => this.fightOf(this.seat)?.includes(seat));
  }

  /** The entries of `legal` that are this action of that actor, with any aim. */
  waysOf(user: Entity, action: Action): Action[] {
    if (!this.isMine(user) || !this.isDue(user.id)) return [];
    return this.state.legal.filter(
      (listed) =>
        listed.kind === action.kind &&
        listed.slot === action.slot &&
        listed.item === action.item &&
        listed.zone === action.zone &&
        (listed.index === undefined || action.index === undefined || listed.index === action.index) &&
        (listed.actor ?? user.id) === user.id,
    );
  }

  isListed(user: Entity, action: Action): boolean {
    return this.waysOf(user, action).length > 0;
  }

  doneBy(user: Entity, action: Action): Action {
    return this.isInParty(user) ? { ...action, actor: user.id } : action;
  }
}
