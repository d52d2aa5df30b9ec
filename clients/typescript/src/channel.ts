import { FrayError } from "./error.js";
import type { ClientRequest, OkMessage, ServerMessage } from "./generated/wire.js";
import type { OpenSocket, Socket } from "./socket.js";

const OPEN_TIMEOUT_MS = 10_000;
const HEARTBEATS_MISSED = 3;
const LONGEST_HEARTBEAT_MS = 24 * 60 * 60 * 1000;

export type Answer = OkMessage | FrayError;
/** It is called at once, so it sees the match as it stood when the answer came. */
export type Done = (answer: Answer) => void;

export interface ChannelListener {
  opened(): void;
  received(message: ServerMessage): void;
  /** Comes once, before the open requests get `unavailable`. A `final` loss is not worth another attempt. */
  lost(why: string, final: boolean): void;
}

/** One connection. It pairs requests with their answers, and finds a dead link by its silence. */
export class Channel {
  isLost = false;

  readonly #socket: Socket;
  readonly #open = new Map<unknown, Done>();
  #lastId = 0;
  #timer: ReturnType<typeof setTimeout>;
  #heartbeatMs = Infinity;
  #lastSent = 0;
  #silentChecks = 0;

  constructor(
    private readonly url: string,
    openSocket: OpenSocket,
    private readonly listener: ChannelListener,
  ) {
    // A browser does not tell a page why its WebSocket was refused.
    const isElsewhere = typeof location !== "undefined" && new URL(url).host !== location.host;
    let fault = "cannot be reached" + (isElsewhere ? `, or lacks --allow-origin ${location.origin}` : "");
    this.#socket = openSocket(url, {
      opened: () => {
        fault = "closed the connection";
        if (!this.isLost) listener.opened();
      },
      received: (text) => {
        try {
          if (!this.isLost) this.#receive(JSON.parse(text) as ServerMessage);
        } catch (error) {
          this.hangUp(`does not speak Fray's protocol (${String(error)})`, true);
        }
      },
      closed: () => {
        this.hangUp(fault);
      },
    });
    this.#timer = setTimeout(() => {
      this.hangUp("does not answer");
    }, OPEN_TIMEOUT_MS);
  }

  send(request: ClientRequest, done: Done): void {
    const text = JSON.stringify({ ...request, id: ++this.#lastId });
    this.#open.set(this.#lastId, done);
    this.#lastSent = performance.now();
    this.#socket.send(text);
  }

  /** Call it once `hello` is accepted. */
  expectHeartbeats(intervalMs: number | undefined): void {
    clearTimeout(this.#timer);
    if (!intervalMs) return;
    this.#heartbeatMs = Math.min(intervalMs, LONGEST_HEARTBEAT_MS);
    // Silence is counted in checks and not in time, so that a program that was suspended first reads what has come.
    this.#timer = setInterval(() => {
      if (++this.#silentChecks > 2 * HEARTBEATS_MISSED) this.hangUp("has gone silent");
      else this.#pingIfDue();
    }, this.#heartbeatMs / 2);
  }

  /** `fault` goes on from "The server at …". */
  hangUp(fault: string, final = false): void {
    if (this.isLost) return;
    this.isLost = true;
    clearTimeout(this.#timer);
    this.#socket.close();
    const why = `the server at ${this.url} ${fault}`;
    this.listener.lost(why, final);
    for (const done of this.#open.values()) done(new FrayError("unavailable", why));
    this.#open.clear();
  }

  #pingIfDue(): void {
    if (performance.now() - this.#lastSent >= this.#heartbeatMs / 2) this.send({ type: "ping" }, () => undefined);
  }

  #receive(message: ServerMessage): void {
    this.#silentChecks = 0;
    if (message.type === "heartbeat") {
      // A hidden tab's timers may run only once a minute, but its messages still arrive.
      this.#pingIfDue();
    } else if (message.type === "bye") {
      this.hangUp(`closed the connection: ${message.message}`, message.reason === "kicked");
    } else if (message.type === "ok" || message.type === "error") {
      // A request that the server could not read is refused without an id, but in its turn.
      const id: unknown = message.id ?? this.#open.keys().next().value;
      const done = this.#open.get(id);
      this.#open.delete(id);
      done?.(message.type === "ok" ? message : new FrayError(message.code, message.message));
    } else {
      this.listener.received(message);
    }
  }
}
