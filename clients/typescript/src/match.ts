import { CommandQueue, RETRY_PAUSE_MS } from "./commands.js";
import { notFollowing, type FrayError } from "./error.js";
import type * as wire from "./generated/wire.js";
import { MatchModel, type EndReason, type MatchMessage } from "./model.js";
import type { Session } from "./session.js";

/** The fields of a request, without its `type` and those in `Given`. */
export type Fields<Type extends keyof wire.Requests, Given extends string = never> = Omit<
  wire.Requests[Type],
  "type" | Given
>;

export interface Timing {
  /** Out of turn: a command is kept for your next turn, and a preview is made as if it were your turn now. */
  queue?: boolean;
}

/** A match or a recording that a client follows. It stays the same object through reconnections. */
export class Match extends MatchModel {
  /** Set once the client no longer follows it. The rest is then as it was last heard. */
  ending: EndReason | undefined;

  readonly #session: Session;
  readonly #commands: CommandQueue;
  #catchingUp = false;
  #endError = notFollowing();

  /** @internal */
  constructor(session: Session, snapshot: wire.SnapshotMessage, joined: wire.OkMessage) {
    super(snapshot, joined.seat);
    this.#session = session;
    this.#commands = new CommandQueue(session.exchange, this, joined.next_seq ?? 1, (error) => {
      this.emit("delay", error);
    });
  }

  get following(): boolean {
    return this.ending === undefined;
  }

  /** How many commands have yet to be answered. */
  get pendingCommands(): number {
    return this.#commands.size;
  }

  /**
   * Acts for your seat, exactly once, also if the link breaks. Commands go in order, so you need not wait for one
   * before giving the next. It resolves when the command is stored, and fails if the server refuses it.
   */
  command(action: wire.Action, { queue = false }: Timing = {}): Promise<void> {
    if (!this.following) return Promise.reject(notFollowing());
    return new Promise((resolve, reject) => {
      // A copy, because it may be sent again long after the caller has changed its own.
      this.#commands.push(JSON.parse(JSON.stringify(action)) as wire.Action, queue, (error) => {
        if (error) reject(error);
        else resolve();
        this.emit("change");
      });
      this.emit("change");
    });
  }

  /** It is your turn, and nothing keeps you from it: no pause, lost seat or command of yours that is under way. */
  get canAct(): boolean {
    return this.isMyTurn && this.following && !this.paused && !this.behind && this.pendingCommands === 0;
  }

  /** Waits until you may act, and gives true; or until the match is over, and gives false. */
  async nextTurn(): Promise<boolean> {
    await this.until(() => this.state.status === "finished" || this.canAct);
    return this.state.status !== "finished";
  }

  /** Waits until `test` passes, trying it now and after each change. It fails if the client stops following first. */
  async until(test: () => unknown): Promise<void> {
    while (!test()) {
      if (!this.following) throw this.#endError;
      await this.next("change");
    }
  }

  /** What an action would do. It changes nothing, and fails as the command would. */
  async preview(action: wire.Action, timing: Timing = {}): Promise<wire.Preview> {
    return (await this.#ask({ type: "preview", action, ...timing })).preview ?? { action };
  }

  /** The same for an action without its aim: one for each legal aim, nearest first. The furthest may be left out. */
  async previewEveryAim(action: wire.Action, timing: Timing = {}): Promise<wire.Preview[]> {
    return (await this.#ask({ type: "preview", action, every_aim: true, ...timing })).previews ?? [];
  }

  /** Where the enemies in sight could strike in their next turns. `partial`: the furthest are left out. */
  async threats(): Promise<{ threats: wire.Threat[]; partial: boolean }> {
    const { threats = [], partial = false } = await this.#ask({ type: "threats" });
    return { threats, partial };
  }

  /** Before the start. An empty name is the seat's own actor. */
  async chooseClass(name: string): Promise<void> {
    await this.#ask({ type: "choose_class", class: name });
  }

  /** Starts before every seat is taken. */
  async start(fields: Fields<"start"> = {}): Promise<void> {
    await this.#ask({ type: "start", ...fields });
  }

  async chat(text: string, fields: Fields<"chat", "text"> = {}): Promise<void> {
    await this.#ask({ type: "chat", text, ...fields });
  }

  /** Tells the server's operator that something went wrong here: at the latest step, or at a recording's current one. */
  async mark(note = ""): Promise<void> {
    const place = this.playback && { match: this.code, step: this.playback.step };
    await this.#ask({ type: "mark", note, ...place });
  }

  /** Points a cell out to your team. */
  async pingCell(at: wire.Cell): Promise<void> {
    await this.#ask({ type: "ping_cell", at });
  }

  /** Calls a teammate whom you wait for. Unless they act in time, a bot stands in. */
  async hurry(seat: number): Promise<void> {
    await this.#ask({ type: "hurry", seat });
  }

  async pause(): Promise<void> {
    await this.#ask({ type: "pause" });
  }

  async resume(): Promise<void> {
    await this.#ask({ type: "resume" });
  }

  async resign(): Promise<void> {
    await this.#ask({ type: "resign" });
  }

  /** Stops following. Before the start it frees your seat. */
  async leave(): Promise<void> {
    if (this.following) await this.#session.leave(this);
  }

  /** The secret with which `claimSeat` takes your seat over on another machine. */
  async seatCode(): Promise<string> {
    return (await this.#ask({ type: "seat_code" })).seat_code ?? "";
  }

  /** Once the match is over, joins a new one on the same terms. */
  rematch(fields: Fields<"rematch"> = {}): Promise<Match> {
    return this.#session.follow({ type: "rematch", ...fields }, this);
  }

  /** The PNG file that `state.tileset` describes. */
  async tileset(): Promise<Uint8Array<ArrayBuffer>> {
    const base64 = await this.#session.download({ type: "tileset" }, this);
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  }

  /** The text of this finished match's `.fray` file. */
  recording(): Promise<string> {
    return this.#session.download({ type: "recording", match: this.code });
  }

  /** In a recording: goes to a step, or changes the view. What is left out stays. */
  async seek(fields: Fields<"seek">): Promise<void> {
    await this.#ask({ type: "seek", ...fields });
  }

  /** In a recording: goes on by `count` steps, or until a tick. A long way may stop short, so go by `playback`. */
  async step(fields: Fields<"step"> = {}): Promise<void> {
    await this.#ask({ type: "step", ...fields });
  }

  /** In a recording: starts a live match from the current step, and joins it. */
  fork(fields: Fields<"fork"> = {}): Promise<Match> {
    return this.#session.follow({ type: "fork", ...fields }, this);
  }

  override take(message: MatchMessage): void {
    if (!this.following) return;
    super.take(message);
    // Joining again by itself would take the seat back from the newer connection.
    if (message.type === "displaced" && message.match === this.code) this.end("displaced");
    this.catchUp();
  }

  /** @internal Sends what waited for the link or for a snapshot. */
  catchUp(): void {
    this.#commands.sendNext();
    if (!this.behind || this.#catchingUp || !this.following || this.#session.exchange.link !== "connected") return;
    this.#catchingUp = true;
    this.#session.exchange.send({ type: "view" }, (answer) => {
      const again = () => {
        this.#catchingUp = false;
        this.catchUp();
      };
      if (answer instanceof Error) setTimeout(again, RETRY_PAUSE_MS);
      else again();
    });
  }

  /** @internal */
  rejoined({ seat, next_seq = 1 }: wire.OkMessage): void {
    if (seat !== this.seat) this.#commands.dropAll(notFollowing());
    this.seat = seat;
    this.#commands.resume(next_seq);
  }

  /** @internal */
  end(why: EndReason, error?: FrayError): void {
    if (!this.following) return;
    this.ending = why;
    this.#endError = error ?? notFollowing();
    this.#commands.dropAll(this.#endError);
    this.emit("end", why, error);
    this.emit("change");
  }

  #ask(request: wire.ClientRequest): Promise<wire.OkMessage> {
    return this.#session.ask(request, this);
  }
}
