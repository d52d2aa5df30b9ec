/** `Signals` gives the arguments of each signal's listeners. */
export class Emitter<Signals extends Record<keyof Signals, unknown[]>> {
  #listeners: { [Name in keyof Signals]?: readonly ((...values: Signals[Name]) => void)[] } = {};

  /** Returns a function that removes the listener. */
  on<Name extends keyof Signals>(name: Name, listener: (...values: Signals[Name]) => void): () => void {
    this.#listeners[name] = [...(this.#listeners[name] ?? []), listener];
    return () => {
      this.#listeners[name] = this.#listeners[name]?.filter((other) => other !== listener) ?? [];
    };
  }

  /** Waits for the next signal of that name, and gives its arguments. */
  next<Name extends keyof Signals>(name: Name): Promise<Signals[Name]> {
    return new Promise((resolve) => {
      const stop = this.on(name, (...values) => {
        stop();
        resolve(values);
      });
    });
  }

  protected emit<Name extends keyof Signals>(name: Name, ...values: Signals[Name]): void {
    for (const listener of this.#listeners[name] ?? []) {
      try {
        listener(...values);
      } catch (error) {
        // It is still an uncaught error, but must not leave an update half applied.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
