import type { OpenSocket, SocketListener } from "../../src/index.js";

type Line = Record<string, unknown>;

/** A server that the test speaks for. Pass its `openSocket` to `connect`. */
export class MockServer {
  #peer: SocketListener | undefined;
  readonly #unheard: Line[] = [];
  #unanswered: unknown[] = [];
  #wake: (() => void) | undefined;

  readonly openSocket: OpenSocket = (_, listener) => {
    this.#peer = listener;
    queueMicrotask(() => listener.opened());
    return {
      send: (text) => {
        this.#unheard.push(JSON.parse(text) as Line);
        this.#wake?.();
      },
      close: () => undefined,
    };
  };

  async hear(): Promise<Line> {
    for (;;) {
      const request = this.#unheard.shift();
      if (request) {
        this.#unanswered.push(request.id);
        return request;
      }
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  /** An `ok` or an `error` answers the oldest request that has no answer yet. */
  say(message: Line): void {
    const isAnswer = message.type === "ok" || message.type === "error";
    this.sayText(JSON.stringify(isAnswer ? { ...message, id: this.#unanswered.shift() } : message));
  }

  sayText(text: string): void {
    this.#peer?.received(text);
  }

  drop(): void {
    this.#unanswered = [];
    this.#peer?.closed();
  }
}
