// Records matches on a real server. Each expected state is the server's own answer to `view`.
import { join } from "node:path";

import { FrayError, MatchModel } from "../../src/index.js";
import type { Action, Client, Match, MatchMessage, OpenSocket, ServerMessage, State } from "../../src/index.js";
import { webSockets } from "../../src/socket.js";
import { narrate, type Sentence } from "../../src/words/index.js";
import { ROOT, Server } from "../support/server.js";
import type { MatchStep, Stream } from "./format.js";
import { difference } from "./patch.js";

/** Every seat acts at random, and resigns after `commands` in all. Seat 0 is the viewer. */
export interface Played {
  about: string;
  pack: string;
  scenario: string;
  seed: number;
  commands: number;
}

/** A live clock would tick between an update and its `view`, so real time comes from recordings. */
export interface Watched {
  about: string;
  recording: string;
  team: string;
  from: number;
  steps: number;
}

const NAMES = ["Aki", "bo", "Chloé", "Dov"];
const UNLIMITED = ["--rate-limit", "0"];

/** Notes down what one client is sent. */
class Recorder {
  readonly steps: MatchStep[] = [];
  #heard: MatchMessage[] = [];
  #state: State | undefined;

  async tap(): Promise<OpenSocket> {
    const open = await webSockets();
    return (url, listener) =>
      open(url, {
        ...listener,
        received: (text) => {
          const message = JSON.parse(text) as ServerMessage;
          // With a fixed code, recording again gives the same files.
          if ("match" in message && message.type !== "ok" && message.type !== "your_turn") this.#heard.push({ ...message, match: "K7Q2M9XA" });
          listener.received(text);
        },
      });
  }

  async look(viewer: Client): Promise<void> {
    await viewer.request({ type: "view" });
    const [view] = this.#heard.splice(this.#heard.map(({ type }) => type).lastIndexOf("snapshot"));
    if (view?.type !== "snapshot") throw new Error("a view must send a snapshot");
    let changed: MatchStep | undefined;
    for (const server of this.#heard.splice(0)) {
      const step = { server };
      this.steps.push(step);
      if (server.type === "snapshot") this.#state = server.state;
      if (server.type === "snapshot" || server.type === "update") changed = step;
    }
    const patch = difference(this.#state, view.state);
    if (changed) changed.state = patch;
    else if (patch.length > 0) throw new Error(`the state changed with no update: ${JSON.stringify(patch)}`);
    this.#state = view.state;
  }

  finish(heading: Stream<MatchStep>["heading"]): Stream<MatchStep> {
    const first = structuredClone(this.steps[0]?.server);
    if (first?.type !== "snapshot") throw new Error("a stream must begin with a snapshot");
    const model = new MatchModel(first, heading.seat);
    const said: Sentence[] = [];
    model.on("event", (event) => {
      const sentence = narrate(model, event);
      if (sentence) said.push(sentence);
    });
    for (const step of this.steps) {
      model.take(structuredClone(step.server));
      if (said.length > 0) step.says = said.splice(0);
    }
    return { heading, steps: this.steps };
  }
}

type Pick = <Item>(items: readonly Item[]) => Item | undefined;

function seededPick(seed: number): Pick {
  let value = seed;
  return (items) => {
    value = (Math.imul(value, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((value / 2 ** 32) * items.length)];
  };
}

const ORDERS: Action[] = [{ kind: "explore" }, { kind: "rest" }, { kind: "withdraw" }, { kind: "travel", at: [1, 1] }];
const QUEUED: Action[] = [{ kind: "move", dir: "nw" }, { kind: "cast", slot: 0 }, { kind: "wait" }];

async function actAtRandom(matches: Match[], pick: Pick): Promise<void> {
  const idle = pick(matches.filter((match) => !match.isMyTurn));
  const active = pick(matches.filter((match) => match.isMyTurn));
  const legal = active?.legalActions() ?? [];
  // By kind first, or nearly all would be aimed at a cell.
  const kind = pick([...new Set(legal.map((action) => action.kind))]);
  const choice = pick([...Array<string>(10).fill("legal"), "order", "queue"]);
  const action = pick(choice === "legal" ? legal.filter((one) => one.kind === kind) : choice === "order" ? ORDERS : QUEUED);
  try {
    if (action) await (choice === "queue" ? idle : active)?.command(action, { queue: choice === "queue" });
  } catch (error) {
    if (choice === "legal" || !(error instanceof FrayError)) throw error;
  }
}

export async function play({ about, pack, scenario, seed, commands }: Played): Promise<Stream<MatchStep>> {
  const server = await new Server([pack], UNLIMITED).start();
  try {
    const recorder = new Recorder();
    const viewer = await server.connect({ name: NAMES[0], openSocket: await recorder.tap() });
    const code = await viewer.create(scenario, { seed });
    const mine = await viewer.join(code);
    const clients = [viewer];
    const matches = [mine];
    const settle = async () => {
      for (const client of clients) await client.request({ type: "ping" });
      await recorder.look(viewer);
    };
    for (const name of NAMES.slice(1, mine.state.seats)) {
      await settle();
      const client = await server.connect({ name });
      clients.push(client);
      matches.push(await client.join(code));
    }
    await settle();
    // A command that the server cannot take would be sent again for ever.
    const stuck = Promise.race(matches.map((match) => match.next("delay"))).then(() => {
      throw new Error(`the server cannot take a command:\n${server.log}`);
    });
    const pick = seededPick(seed);
    const quitters = [...matches];
    for (let count = 0; mine.state.status !== "finished" && quitters.length > 0; count++) {
      await Promise.race([stuck, count < commands ? actAtRandom(matches, pick) : quitters.pop()?.resign()]);
      await settle();
    }
    return recorder.finish({ about, seat: 0 });
  } finally {
    await server.close();
  }
}

export async function watch({ about, recording, team, from, steps }: Watched): Promise<Stream<MatchStep>> {
  const flags = [...UNLIMITED, "--recording", join(ROOT, recording)];
  const server = await new Server(["server/packs/primer"], flags).start();
  try {
    const recorder = new Recorder();
    const viewer = await server.connect({ name: NAMES[0], openSocket: await recorder.tap() });
    const replay = await viewer.watch(/\b[0-9A-Z]{8}\b/.exec(server.log)?.[0], { team, step: from });
    await recorder.look(viewer);
    for (let count = 0; count < steps && replay.state.status !== "finished"; count++) {
      await replay.step();
      await recorder.look(viewer);
    }
    return recorder.finish({ about });
  } finally {
    await server.close();
  }
}
