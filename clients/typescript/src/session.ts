import type { Answer, Done } from "./channel.js";
import { RETRY_PAUSE_MS } from "./commands.js";
import { FrayError, notFollowing } from "./error.js";
import { Exchange, type Follower, type Link, type LinkOptions } from "./exchange.js";
import type * as wire from "./generated/wire.js";
import { Match } from "./match.js";
import type { MatchMessage } from "./model.js";
import type { OpenSocket } from "./socket.js";

const MOST_TRIES_OF_A_PART = 50;

/** These do no harm if they run twice, so they are sent again when the link breaks before their answer. */
const REPEATABLE = new Set<wire.ClientRequest["type"]>([
  "ping",
  "scenarios",
  "matches",
  "join",
  "spectate",
  "view",
  "recording",
  "tileset",
  "seat_code",
  "claim_seat",
  "preview",
  "threats",
  "watch",
  "seek",
]);

export interface SessionListener {
  followed(match: Match): void;
  turnOpened(notice: wire.YourTurnMessage): void;
  linkChanged(link: Link, cause?: FrayError): void;
}

/** Knows which match the connection follows, and hands that match its messages. */
export class Session implements Follower {
  readonly exchange: Exchange;
  match: Match | undefined;

  readonly #followRequests = new Set<wire.ClientRequest>();
  readonly #waiting: (() => void)[] = [];
  /** A match's first messages come before the answer that names your seat. They wait here for it. */
  #held: MatchMessage[] = [];

  constructor(
    url: string,
    openSocket: OpenSocket,
    options: LinkOptions,
    private readonly listener: SessionListener,
  ) {
    this.exchange = new Exchange(url, openSocket, options, this);
  }

  /** A request that is `about` a match is not sent once the connection follows another. */
  ask(request: wire.ClientRequest, about?: Match): Promise<wire.OkMessage> {
    return new Promise((resolve, reject) => {
      this.#inTurn(about, () => {
        this.#send(request, about, (answer) => {
          if (answer instanceof FrayError) reject(answer);
          else resolve(answer);
        });
      });
    });
  }

  /** For a request after which the connection follows a match. */
  follow(request: wire.ClientRequest, about?: Match): Promise<Match> {
    if (about?.following === false) return Promise.reject(notFollowing());
    return new Promise((resolve, reject) => {
      this.#inTurn(about, () => {
        this.#followRequests.add(request);
        this.#send(request, about, (answer) => {
          this.#followRequests.delete(request);
          const outcome = answer instanceof FrayError ? answer : this.#enter(answer, request.type === "watch");
          this.#release();
          if (outcome instanceof FrayError) reject(outcome);
          else resolve(outcome);
          for (const goOn of this.#waiting.splice(0)) goOn();
        });
      });
    });
  }

  leave(match: Match): Promise<void> {
    // The next connection then follows nothing, so there is no need to wait for it.
    if (this.exchange.link !== "connected") match.end("left");
    return new Promise((resolve, reject) => {
      this.#inTurn(match, () => {
        this.#send({ type: "leave" }, match, (answer) => {
          if (answer instanceof FrayError && this.exchange.link === "connected" && match.following) {
            reject(answer);
            return;
          }
          match.end("left");
          resolve();
        });
      });
    });
  }

  async download(request: wire.RecordingRequest | wire.TilesetRequest, about?: Match): Promise<string> {
    let whole = "";
    for (let part = request, tries = 1; ; ) {
      try {
        const { text = "", next } = await this.ask(part, about);
        whole += text;
        if (!next) return whole;
        part = { ...request, after: next };
        tries = 1;
      } catch (error) {
        if (!(error instanceof FrayError && error.isTemporary) || ++tries > MOST_TRIES_OF_A_PART) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE_MS));
      }
    }
  }

  received(message: wire.ServerMessage): void {
    if (message.type === "your_turn") {
      this.listener.turnOpened(message);
      return;
    }
    if (!("match" in message) || message.type === "ok") return;
    const mayBeginAnother = message.type === "snapshot" && this.#followRequests.size > 0;
    if (this.exchange.link === "connected" && (mayBeginAnother || this.#held.length > 0)) this.#held.push(message);
    else this.match?.take(message);
  }

  rejoinRequest(): wire.ClientRequest | undefined {
    if (!this.match?.following) return undefined;
    const { code: match, seat, state, playback } = this.match;
    if (playback) return { type: "watch", match, step: playback.step, team: playback.team };
    if (seat === undefined) return { type: "spectate", match };
    // If the seat has been carried to another machine meanwhile, this one must not become a further player.
    return state.status === "running" ? { type: "join", match, seat } : { type: "join", match };
  }

  rejoined(answer: Answer): void {
    if (answer instanceof FrayError) this.match?.end("shut_out", answer);
    else this.match?.rejoined(answer);
  }

  linkChanged(link: Link, cause?: FrayError): void {
    this.#release();
    if (link === "closed") this.match?.end("closed", cause);
    if (link === "connected") this.match?.catchUp();
    this.listener.linkChanged(link, cause);
  }

  // Most requests do not name their match. Sent behind a `join`, they would be taken for the new one.
  #inTurn(about: Match | undefined, go: () => void): void {
    if (about?.following && this.#followRequests.size > 0) this.#waiting.push(() => this.#inTurn(about, go));
    else go();
  }

  #send(request: wire.ClientRequest, about: Match | undefined, done: Done): void {
    const isWanted = () => {
      if (about?.following === false) done(notFollowing());
      return about?.following !== false;
    };
    if (!isWanted()) return;
    const answered: Done = (answer) => {
      if (!this.#followRequests.has(request)) this.#release();
      if (this.exchange.link === "reconnecting" && REPEATABLE.has(request.type)) this.#send(request, about, done);
      else done(answer);
    };
    this.exchange.send(request, answered, isWanted);
  }

  #enter(joined: wire.OkMessage, watches: boolean): Match | FrayError {
    const snapshots = this.#held.filter((message) => message.type === "snapshot");
    const snapshot = snapshots.find(({ match }) => match === snapshots.at(-1)?.match);
    if (!snapshot) return new FrayError("unavailable", "the server sent no snapshot");
    const old = this.match;
    if (old?.following && old.code === snapshot.match && old.seat === joined.seat && !old.playback && !watches) {
      // Such as a join that takes the seat back from a stand-in. Its commands go on as they were.
      return old;
    }
    for (const message of this.#held.splice(0, this.#held.indexOf(snapshot))) old?.take(message);
    old?.end("left");
    const match = new Match(this, snapshot, joined);
    match.playback = this.#held.find((message) => message.type === "playback");
    this.match = match;
    this.listener.followed(match);
    return match;
  }

  #release(): void {
    for (const message of this.#held.splice(0)) this.match?.take(message);
  }
}
