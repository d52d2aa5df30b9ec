import { Emitter } from "./emitter.js";
import { FrayError } from "./error.js";
import type { Link, LinkOptions } from "./exchange.js";
import type * as wire from "./generated/wire.js";
import type { Fields, Match } from "./match.js";
import { Session } from "./session.js";
import { socketUrl, webSockets, type OpenSocket } from "./socket.js";

export interface Options extends LinkOptions {
  /** Another way to reach the server than a WebSocket. */
  openSocket?: OpenSocket;
}

export interface ClientEvents {
  /** `cause` says why the link is not connected. */
  link: [link: Link, cause?: FrayError];
  /** The client follows a new match. Listeners that are added to it now hear even its first snapshot and events. */
  match: [match: Match];
  /** With the option `turns`: a turn of yours has opened in a match that you do not follow. */
  your_turn: [notice: wire.YourTurnMessage];
}

/** The requests that have methods of their own, because the client must know of them. */
type Managed = "hello" | "command" | "leave" | "join" | "spectate" | "quick_match" | "claim_seat" | "rematch" | "watch" | "fork";

/**
 * Connects and says hello. `address` is like `ws://host:7777`, `https://host` or `host:7777`. It fails with `closed` if
 * the server cannot be reached, or with the server's own refusal. After that the client reconnects by itself.
 */
export function connect(address: string | URL, options: Options): Promise<Client> {
  return Client.connect(address, options);
}

/** Tells a seat's code from a match's, so that one field can take either. */
export function isSeatCode(typed: string): boolean {
  // A match's code has 8 letters and a seat's 24, so a slip in either leaves it on its side of this.
  return typed.replace(/[\s-]/g, "").length > 16;
}

/** One player's session with a server. It follows one match at a time. */
export class Client extends Emitter<ClientEvents> {
  readonly #session: Session;

  private constructor(url: string, openSocket: OpenSocket, options: Options) {
    super();
    this.#session = new Session(url, openSocket, options, {
      followed: (match) => {
        this.emit("match", match);
      },
      turnOpened: (notice) => {
        this.emit("your_turn", notice);
      },
      linkChanged: (link, cause) => {
        this.emit("link", link, cause);
      },
    });
  }

  static async connect(address: string | URL, options: Options): Promise<Client> {
    const client = new Client(socketUrl(address), options.openSocket ?? (await webSockets()), options);
    const settled = client.next("link");
    client.reconnectNow();
    const [, cause] = await settled;
    if (cause) throw cause;
    return client;
  }

  /** Keep it: given to `connect`, it makes you the same player again, also after the server restarts. */
  get token(): string {
    return this.#session.exchange.token;
  }

  /** The server's id for you. */
  get player(): string {
    return this.#session.exchange.player;
  }

  get link(): Link {
    return this.#session.exchange.link;
  }

  /** The match that the client follows now. */
  get match(): Match | undefined {
    return this.#session.match?.following ? this.#session.match : undefined;
  }

  /** All that can be played. */
  async scenarios(): Promise<wire.ScenarioInfo[]> {
    let page = await this.request({ type: "scenarios" });
    const all = [...page.scenarios];
    while (page.next) {
      page = await this.request({ type: "scenarios", after: page.next });
      all.push(...page.scenarios);
    }
    return all;
  }

  /** One page of the public matches, or with `mine` of your own. Pass its `next` as `after` for the next. */
  matches(fields: Fields<"matches"> = {}): Promise<wire.Answers["matches"]> {
    return this.request({ type: "matches", ...fields });
  }

  /** Makes a match, but takes no seat. Gives its code. */
  async create(scenario: string, terms: Fields<"create", "scenario"> = {}): Promise<string> {
    return (await this.request({ type: "create", scenario, ...terms })).match;
  }

  /** Takes your own seat, or else a free one. */
  join(code: string, fields: Fields<"join", "match"> = {}): Promise<Match> {
    return this.#session.follow({ type: "join", match: code, ...fields });
  }

  /** Joins a public match whose players are waiting, or else opens one. */
  quickMatch(scenario: string, fields: Fields<"quick_match", "scenario"> = {}): Promise<Match> {
    return this.#session.follow({ type: "quick_match", scenario, ...fields });
  }

  /** Takes over the seat whose `seatCode` this is. */
  claimSeat(seatCode: string): Promise<Match> {
    return this.#session.follow({ type: "claim_seat", seat_code: seatCode });
  }

  spectate(code: string): Promise<Match> {
    return this.#session.follow({ type: "spectate", match: code });
  }

  /** Opens a finished match as a recording, in which you can `seek`, `step` and `fork`. */
  watch(code?: string, fields: Fields<"watch", "match"> = {}): Promise<Match> {
    return this.#session.follow({ type: "watch", ...(code ? { match: code } : {}), ...fields });
  }

  /** The text of a finished match's `.fray` file. */
  recording(code: string): Promise<string> {
    return this.#session.download({ type: "recording", match: code });
  }

  /** Sends a request as the protocol has it, and gives its `ok`. */
  request<Request extends Exclude<wire.ClientRequest, { type: Managed }>>(
    request: Request,
  ): Promise<wire.Answers[Request["type"]]> {
    return this.#session.ask(request) as Promise<wire.Answers[Request["type"]]>;
  }

  /** While reconnecting, skips the pause before the next attempt. A page calls it when the network is back. */
  reconnectNow(): void {
    this.#session.exchange.dial();
  }

  /** Hangs up for good. Your seat stays yours. */
  close(): void {
    this.#session.exchange.close(new FrayError("closed", "the client is closed"));
  }
}
