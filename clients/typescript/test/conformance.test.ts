import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { connect, MatchModel, type Client, type FrayError, type Match } from "../src/index.js";
import { narrate, type Sentence } from "../src/words/index.js";
import { readStreams, type Expectation, type LinkStep, type MatchStep, type Stream } from "./conformance/format.js";
import { links } from "./conformance/links.js";
import { play } from "./conformance/matches.js";
import { patched } from "./conformance/patch.js";
import { MockServer } from "./support/mock_server.js";
import { ROOT } from "./support/server.js";

const NONE_IS_NOT_ZERO = ["seat", "slot", "sprite", "option"];

/** Without the fields that a server may leave out. */
function trimmed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(trimmed);
  if (typeof value !== "object" || value === null) return value;
  const counts = ([name, field]: [string, unknown]) =>
    Array.isArray(field) ? field.length > 0 : Boolean(field) || (field === 0 && NONE_IS_NOT_ZERO.includes(name));
  return Object.fromEntries(Object.entries(value).filter(counts).map(([name, field]) => [name, trimmed(field)]));
}

function checkMatch({ heading, steps }: Stream<MatchStep>): void {
  const first = structuredClone(steps[0]?.server);
  assert.ok(first?.type === "snapshot");
  const model = new MatchModel(first, heading.seat);
  const said: Sentence[] = [];
  model.on("event", (event) => {
    const sentence = narrate(model, event);
    if (sentence) said.push(sentence);
  });
  let expected: unknown;
  for (const [index, { server, says = [], state }] of steps.entries()) {
    model.take(structuredClone(server));
    assert.deepEqual(said.splice(0), says);
    if (server.type === "snapshot") expected = server.state;
    if (!state) continue;
    expected = patched(expected, state);
    assert.deepEqual({ line: index + 2, state: trimmed(model.state) }, { line: index + 2, state: trimmed(expected) });
  }
}

async function checkLink({ steps }: Stream<LinkStep>): Promise<void> {
  const server = new MockServer();
  let client: Client | undefined;
  let match: Match | undefined;
  const refused: string[] = [];

  const call = async (step: Extract<LinkStep, { call: string }>) => {
    if (step.call === "hello") client = await connect("mock", { name: step.name, openSocket: server.openSocket });
    else if (step.call === "ping") await client?.request({ type: "ping" });
    else if (step.call === "leave") await match?.leave();
    else if (step.call === "command") await match?.command(step.action, step);
    else if ("match" in step) match = await client?.[step.call](step.match);
  };
  const only = (names: object, whole: object) =>
    Object.fromEntries(Object.keys(names).map((name) => [name, (whole as Record<string, unknown>)[name] ?? null]));

  try {
    for (const [index, step] of steps.entries()) {
      const line = index + 2;
      if ("call" in step) {
        call(step).catch((error: unknown) => refused.push((error as FrayError).code));
      } else if ("server" in step) {
        server.say(step.server);
      } else if ("fault" in step) {
        server.drop();
      } else if ("client" in step) {
        assert.deepEqual({ line, ...only(step.client, await server.hear()) }, { line, ...step.client });
      } else {
        const facts: Record<keyof Expectation, unknown> = {
          link: client?.link,
          following: match?.following,
          pending: match?.pendingCommands,
          tick: match?.state.tick,
          refused,
        };
        assert.deepEqual({ line, ...only(step.expect, facts) }, { line, ...step.expect });
      }
      await setImmediate();
    }
  } finally {
    client?.close();
  }
}

const matchStreams = readStreams<MatchStep>("matches");
const linkStreams = readStreams<LinkStep>("links");

for (const [name, stream] of matchStreams) test(`matches/${name}`, () => checkMatch(stream));
for (const [name, stream] of linkStreams) test(`links/${name}`, () => checkLink(stream));

test("the link streams are what their tool writes", () => {
  const written = Object.entries(links).map(([name, stream]) => [`${name}.jsonl`, stream]);
  assert.deepEqual(Object.fromEntries(linkStreams), Object.fromEntries(written));
});

test("the streams have every event that changes the state", () => {
  const schema = JSON.parse(readFileSync(join(ROOT, "protocol/wire.schema.json"), "utf8")) as { $defs: Record<string, object> };
  const lines = matchStreams.flatMap(([, { steps }]) => steps.map(({ server }) => server));
  const seen = lines.flatMap((line) => (line.type === "update" ? line.events.map(({ event }) => `event.${event}`) : []));
  const missing = Object.entries(schema.$defs).filter(([name, entry]) => "x-change" in entry && !seen.includes(name));
  assert.deepEqual(missing.map(([name]) => name), []);
});

for (const scenario of ["own_loose", "own_party", "phases_dark", "sealed_dark"]) {
  test(`events keep the state equal to the server's in a new match of ${scenario}`, async () => {
    checkMatch(await play({ about: "", pack: "tests/view/everything", scenario, seed: 7, commands: 40 }));
  });
}
