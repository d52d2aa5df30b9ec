import { withLine, withMissedLines, type Said } from "./chat.js";
import { Emitter } from "./emitter.js";
import type { FrayError } from "./error.js";
import type * as wire from "./generated/wire.js";
import { applyEvent, cellsOf, findEntity, hasRounds } from "./state.js";

export type MatchMessage = Exclude<Extract<wire.ServerMessage, { match: string }>, wire.YourTurnMessage>;

/**
 * Why a client no longer follows a match. `left`: it left, or went on to another. `displaced`: a newer connection has
 * the seat. `shut_out`: it reconnected, but was not let back in. `closed`: the client is closed.
 */
export type EndReason = "left" | "displaced" | "shut_out" | "closed";

/** A message's own signal, such as `chat` or `update`, comes once the match holds what it says. */
export type MatchEvents = { [Type in MatchMessage["type"]]: [message: wire.Messages[Type]] } & {
  /** Comes before the event is applied, so that the match still holds what the event removes. */
  event: [event: wire.GameEvent];
  /** After every message, and whenever `following` or `pendingCommands` changes. The time to draw. */
  change: [];
  /** The server could not take a command just now. The client sends it again until it does. */
  delay: [error: FrayError];
  end: [why: EndReason, error?: FrayError];
};

interface Heard<Message> {
  message: Message;
  at: number;
}

/** What one viewer knows of a match. It needs no connection: make it from a snapshot, and have it `take` the rest. */
export class MatchModel extends Emitter<MatchEvents> {
  readonly code: string;
  state: wire.State;
  players: wire.Player[] = [];
  paused = false;
  /** The code of the next match, once a player has asked for one. */
  rematchCode: string | undefined;
  /** The seats whose players have asked for the rematch. */
  rematchSeats: number[] = [];
  /** In a rematch, the players who have yet to take their seats. */
  expected: wire.Player[] = [];
  /** The latest 200 lines, oldest first, with those that the server kept while you were away. */
  chatLines: readonly Said[] = [];
  /** Only with the option `presence`. */
  presence: wire.PresenceMessage | undefined;
  /** Only while a recording is being watched. */
  playback: wire.PlaybackMessage | undefined;
  /** Rises with every update and snapshot. A preview holds until it does. */
  changes = 0;
  /** An update was missed, so the state stands still until a snapshot comes. */
  behind = false;

  #rev = 0;
  readonly #clocks = new Map<number, Heard<wire.TimeLeft>>();
  readonly #hurries = new Map<number, Heard<wire.HurryMessage>>();

  /** A spectator has no `seat`. */
  constructor(
    snapshot: wire.SnapshotMessage,
    public seat?: number,
  ) {
    super();
    this.code = snapshot.match;
    this.state = snapshot.state;
    this.#takeSnapshot(snapshot);
  }

  /** Listens to one kind of event, before it is applied. Returns a function that removes the listener. */
  onEvent<Name extends keyof wire.Events>(name: Name, listener: (event: wire.Events[Name]) => void): () => void {
    return this.on("event", (event) => {
      if (event.event === name) listener(event as wire.Events[Name]);
    });
  }

  take(message: MatchMessage): void {
    if (message.match !== this.code) return;
    switch (message.type) {
      case "snapshot":
        this.#takeSnapshot(message);
        break;
      case "update":
        if (!this.#takeUpdate(message)) return;
        break;
      case "lobby":
        this.#takeLobby(message);
        break;
      case "clock":
        // Where one turn is open at a time, a clock ends with no word.
        if (!this.state.mode) this.#clocks.clear();
        keepLatest(this.#clocks, message);
        break;
      case "hurry":
        keepLatest(this.#hurries, message);
        break;
      case "presence":
        this.presence = message;
        break;
      case "playback":
        this.playback = message;
        break;
      case "chat":
        this.chatLines = withLine(this.chatLines, message);
        break;
      case "ping_cell":
      case "displaced":
        break;
      default:
        return;
    }
    this.emit(message.type, ...([message] as MatchEvents[typeof message.type]));
    this.emit("change");
  }

  get isMyTurn(): boolean {
    return this.seat !== undefined && this.state.turn?.seat === this.seat;
  }

  get inRealTime(): boolean {
    return (this.state.tick_rate ?? 0) > 0;
  }

  get hasMap(): boolean {
    return this.state.map.length > 0;
  }

  /** Of the seat's actors: the one whose turn it is, else a living one on the field, else in reserve, else a dead one. */
  get myActor(): wire.Entity | undefined {
    if (this.isMyTurn) return this.entity(this.state.turn?.actor);
    const mine = this.state.entities.filter((entity) => this.isMine(entity));
    const living = mine.filter((entity) => entity.alive);
    return living.find((entity) => !entity.reserve) ?? living[0] ?? mine.at(-1);
  }

  get myOrders(): wire.Orders | undefined {
    return this.state.orders.find((orders) => orders.seat === this.seat);
  }

  /** `state.legal`, ready to send: an action that has `cells` is there once for each of them. */
  legalActions(): wire.Action[] {
    return this.state.legal.flatMap(({ cells, ...action }) =>
      cells ? cellsOf(cells).map((at) => ({ ...action, at })) : [action],
    );
  }

  entity(id: number | undefined): wire.Entity | undefined {
    return findEntity(this.state, id);
  }

  isMine(entity: wire.Entity): boolean {
    return this.seat !== undefined && entity.seat === this.seat;
  }

  /** Whether its seat has other actors too. */
  isInParty({ seat, id }: wire.Entity): boolean {
    return seat !== undefined && this.state.entities.some((other) => other.seat === seat && other.id !== id);
  }

  controlOf(seat: number): wire.Control {
    return this.state.controls[seat] ?? "absent";
  }

  playerAt(seat: number | undefined): wire.Player | undefined {
    return this.players.find((player) => player.seat === seat);
  }

  /** The seat's first actor on the field, whose kind is its class. None while that is a secret, or out of sight. */
  heroOf(seat: number): wire.Entity | undefined {
    const actors = this.state.entities.filter((entity) => entity.seat === seat);
    const fielded = actors.filter((entity) => !entity.reserve);
    // In rounds, the fallen are replaced or outlived.
    return fielded.find((entity) => entity.alive || !hasRounds(this.state)) ?? fielded[0] ?? actors[0];
  }

  /** False without the option `presence`. */
  isConnected(seat: number): boolean {
    return this.presence?.connected.includes(seat) ?? false;
  }

  /** A bot plays the seat until its player sends a command or joins again. */
  hasStandIn(seat: number): boolean {
    return this.controlOf(seat) === "bot" && this.playerAt(seat) !== undefined;
  }

  hasOpenTurn(seat: number): boolean {
    return this.state.turn?.seat === seat || (this.state.turns ?? []).some((turn) => turn.seat === seat);
  }

  /** Whether your own seat can do nothing until that one has acted. */
  waitsFor(seat: number): boolean {
    const mine = this.seat;
    if (mine === undefined || this.hasOpenTurn(mine) || !this.hasOpenTurn(seat)) return false;
    if (this.state.mode !== "loose") return true;
    // The fallen wait for everyone.
    if (!this.state.entities.some((entity) => this.isMine(entity) && entity.alive)) return true;
    return (this.state.fights ?? []).some((fight) => fight.includes(mine) && fight.includes(seat));
  }

  /** Whether the server would take a `hurry` for that seat, and it is not being hurried yet. */
  canHurry(seat: number): boolean {
    if (this.seat === undefined || this.paused || !this.waitsFor(seat) || this.#hurries.has(seat)) return false;
    const hero = this.heroOf(seat);
    const bothPlay = this.controlOf(this.seat) === "player" && this.controlOf(seat) === "player";
    return bothPlay && hero !== undefined && hero.team === this.state.team;
  }

  /** The seat's turn timer, counted down to this moment. */
  clockOf(seat: number): wire.TimeLeft | undefined {
    const heard = this.#clocks.get(seat);
    if (!heard || !this.hasOpenTurn(seat) || this.controlOf(seat) === "bot") return undefined;
    const { turn_ms, bank_ms, running } = heard.message;
    const left = turn_ms - timeRun(heard);
    return { seat, running, turn_ms: Math.max(left, 0), bank_ms: Math.max(bank_ms + Math.min(left, 0), 0) };
  }

  /** The hurry that is under way for the seat, counted down to this moment. */
  hurryOf(seat: number): wire.HurryMessage | undefined {
    const heard = this.#hurries.get(seat);
    return heard && { ...heard.message, left_ms: Math.max(heard.message.left_ms - timeRun(heard), 0) };
  }

  #takeLobby(message: wire.LobbyMessage | wire.SnapshotMessage): void {
    this.players = message.players;
    this.paused = message.paused ?? false;
    this.rematchCode = message.rematch;
    this.rematchSeats = message.rematch_seats ?? [];
    this.expected = message.expected ?? [];
  }

  #takeSnapshot(snapshot: wire.SnapshotMessage): void {
    this.#takeLobby(snapshot);
    // Further clocks, and the hurries, follow a snapshot.
    this.#clocks.clear();
    this.#hurries.clear();
    if (snapshot.clock) keepLatest(this.#clocks, snapshot.clock);
    this.chatLines = withMissedLines(this.chatLines, snapshot.chat ?? []);
    this.state = snapshot.state;
    this.#rev = snapshot.rev;
    this.behind = false;
    this.changes++;
  }

  #takeUpdate(update: wire.UpdateMessage): boolean {
    if (update.rev <= this.#rev) return false;
    if (update.rev !== this.#rev + 1) this.behind = true;
    if (this.behind) return false;
    this.#rev = update.rev;
    this.changes++;
    if (update.players?.length) this.players = update.players;
    for (const event of update.events) {
      this.emit("event", event);
      applyEvent(this.state, event);
    }
    return true;
  }
}

function keepLatest<Message extends { seat: number; over?: boolean }>(
  bySeat: Map<number, Heard<Message>>,
  message: Message,
): void {
  if (message.over) bySeat.delete(message.seat);
  else bySeat.set(message.seat, { message, at: performance.now() });
}

function timeRun({ message, at }: Heard<{ running: boolean }>): number {
  return message.running ? Math.round(performance.now() - at) : 0;
}
