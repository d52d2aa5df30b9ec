// protocol/conformance/README.md explains these.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import type { Action, Link, MatchMessage } from "../../src/index.js";
import type { Sentence } from "../../src/words/index.js";
import { ROOT } from "../support/server.js";
import type { Operation } from "./patch.js";

export const FOLDER = join(ROOT, "protocol/conformance");

export interface Stream<Step> {
  heading: { about: string; seat?: number };
  steps: Step[];
}

export interface MatchStep {
  server: MatchMessage;
  says?: Sentence[];
  state?: Operation[];
}

export interface Expectation {
  link?: Link;
  following?: boolean;
  pending?: number;
  refused?: string[];
  tick?: number;
}

export type LinkStep =
  | { call: "hello"; name: string }
  | { call: "join" | "spectate" | "watch"; match: string }
  | { call: "command"; action: Action; queue?: true }
  | { call: "ping" | "leave" }
  | { client: Record<string, unknown> }
  | { server: Record<string, unknown> }
  | { fault: "drop" }
  | { expect: Expectation };

export function readStreams<Step>(folder: string): [name: string, stream: Stream<Step>][] {
  return readdirSync(join(FOLDER, folder)).map((name) => {
    const lines = readFileSync(join(FOLDER, folder, name), "utf8").trimEnd().split("\n");
    const [heading, ...steps] = lines.map((line): unknown => JSON.parse(line));
    return [name, { heading, steps } as Stream<Step>];
  });
}
