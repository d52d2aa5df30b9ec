import { Channel, type Answer, type Done } from "./channel.js";
import { FrayError } from "./error.js";
import type { ClientRequest, HelloRequest, ServerMessage } from "./generated/wire.js";
import type { OpenSocket } from "./socket.js";

const SHORTEST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

export type Link = "connected" | "reconnecting" | "closed";

export interface LinkOptions {
  /** What other players see. A new player needs it. */
  name?: string | undefined;
  /** An earlier client's `token`, which makes you that player again, or a JWT from your game's backend. */
  token?: string | undefined;
  /** For a server that asks guests for one. */
  password?: string | undefined;
  /** Keeps a match's `presence` up to date. */
  presence?: boolean;
  /** Asks for the client's `your_turn` signal. */
  turns?: boolean;
  /** With `false`, updates bring no legal actions, which spares the server their cost. */
  legal?: boolean;
  /** With `false`, updates do not bring `state.order` up to date. */
  order?: boolean;
  /** For players with JWTs, which expire: asked for a current one before each reconnection. */
  freshToken?: () => string | Promise<string>;
  /** How long to go on reconnecting; five minutes by default. With 0, a lost link is final. */
  reconnectForMs?: number;
}

/** Whoever keeps the match. */
export interface Follower {
  received(message: ServerMessage): void;
  /** The request that returns to the match, if there is one. */
  rejoinRequest(): ClientRequest | undefined;
  rejoined(answer: Answer): void;
  linkChanged(link: Link, cause?: FrayError): void;
}

/** Carries requests over one channel after another. On each it says hello, and returns to the match. */
export class Exchange {
  link: Link = "reconnecting";
  player = "";
  token = "";

  #channel: Channel | undefined;
  #unsent: (() => void)[] = [];
  #end: FrayError | undefined;
  #giveUpAt = 0;
  #pauseMs = 0;
  #nextDial: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: string,
    private readonly openSocket: OpenSocket,
    private readonly options: LinkOptions,
    private readonly follower: Follower,
  ) {}

  /** While reconnecting, the request waits. `isWanted` is asked just before it goes, and `done` is then not called. */
  send(request: ClientRequest, done: Done, isWanted = () => true): void {
    if (this.#end) {
      done(this.#end);
    } else if (this.link !== "connected") {
      this.#unsent.push(() => {
        this.send(request, done, isWanted);
      });
    } else if (isWanted()) {
      this.#channel?.send(request, done);
    }
  }

  /** Does nothing while a channel is open or opening. */
  dial(): void {
    if (this.#end || this.#channel?.isLost === false) return;
    clearTimeout(this.#nextDial);
    try {
      const channel: Channel = new Channel(this.url, this.openSocket, {
        opened: () => void this.#sayHello(channel),
        received: (message) => {
          this.follower.received(message);
        },
        lost: (why, final) => {
          this.#lost(why, final);
        },
      });
      this.#channel = channel;
    } catch (error) {
      this.close(new FrayError("closed", `cannot connect to ${this.url}: ${String(error)}`));
    }
  }

  close(cause: FrayError): void {
    if (this.#end) return;
    this.#end = cause;
    clearTimeout(this.#nextDial);
    this.#setLink("closed", cause);
    this.#channel?.hangUp("is no longer connected");
    this.#sendUnsent();
  }

  #lost(why: string, final: boolean): void {
    if (this.#end) return;
    if (this.link === "connected") this.#giveUpAt = performance.now() + (this.options.reconnectForMs ?? 5 * 60_000);
    if (final || performance.now() >= this.#giveUpAt) {
      this.close(new FrayError("closed", why));
      return;
    }
    this.#pauseMs = Math.min(Math.max(2 * this.#pauseMs, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
    // Or all the clients of a server that restarts would come back at the same moment.
    const pause = (this.#pauseMs * (1 + Math.random())) / 2;
    this.#nextDial = setTimeout(() => {
      this.dial();
    }, pause);
    this.#setLink("reconnecting", new FrayError("unavailable", why));
  }

  async #sayHello(channel: Channel): Promise<void> {
    const { name, password, presence, turns, legal, order, freshToken } = this.options;
    let token = this.token || this.options.token;
    try {
      if (this.token && freshToken) token = await freshToken();
    } catch (error) {
      channel.hangUp(`needs a fresh token: ${String(error)}`);
    }
    if (channel.isLost) return;
    const hello: HelloRequest = { type: "hello", protocol: 1, heartbeat: true };
    if (name) hello.name = name;
    if (token) hello.token = token;
    if (password) hello.password = password;
    if (presence) hello.presence = true;
    if (turns) hello.turns = true;
    if (legal === false) hello.legal = false;
    if (order === false) hello.order = false;
    channel.send(hello, (answer) => {
      this.#greeted(channel, answer);
    });
  }

  #greeted(channel: Channel, answer: Answer): void {
    if (this.token && mustTryAgain(channel, answer)) return;
    if (answer instanceof FrayError) {
      this.close(answer);
      return;
    }
    this.player = answer.player ?? "";
    this.token = answer.token ?? "";
    channel.expectHeartbeats(answer.heartbeat_ms);
    const rejoin = this.follower.rejoinRequest();
    if (!rejoin) {
      this.#connected();
      return;
    }
    channel.send(rejoin, (joined) => {
      if (mustTryAgain(channel, joined)) return;
      // The player may have left while the request was under way.
      if (this.follower.rejoinRequest()) this.follower.rejoined(joined);
      else channel.send({ type: "leave" }, () => undefined);
      this.#connected();
    });
  }

  #connected(): void {
    if (this.#end) return;
    this.#pauseMs = 0;
    this.link = "connected";
    this.#sendUnsent();
    this.follower.linkChanged("connected");
  }

  #sendUnsent(): void {
    for (const send of this.#unsent.splice(0)) send();
  }

  #setLink(link: Link, cause: FrayError): void {
    if (this.link === link) return;
    this.link = link;
    this.follower.linkChanged(link, cause);
  }
}

function mustTryAgain(channel: Channel, answer: Answer): boolean {
  if (answer instanceof FrayError && answer.isTemporary) channel.hangUp(`cannot take you back: ${answer.message}`);
  return channel.isLost;
}
