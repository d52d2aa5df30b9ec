// The language of protocol/phrases.json, which docs/clients.md explains.
import { events, parts, type Phrase } from "../generated/phrases.js";
import type { Sentence, Tone } from "./english.js";

/** What a template can ask about an event. */
export interface Context {
  event: object;
  call(name: string, value: unknown): unknown;
}

const TONES: readonly Tone[] = ["good", "bad", "notice"];

export function sentenceFor(event: string, context: Context): Sentence | undefined {
  const sentence = sentenceOf(memberOf(events, event) as Phrase | undefined, context);
  return sentence.text ? sentence : undefined;
}

export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  return value === undefined || value === null ? "" : JSON.stringify(value);
}

export function memberOf(value: unknown, name: string): unknown {
  const has = typeof value === "object" && value !== null && Object.hasOwn(value, name);
  return has ? (value as Record<string, unknown>)[name] : undefined;
}

function sentenceOf(phrase: Phrase | undefined, context: Context): Sentence {
  if (typeof phrase === "string") return { text: fill(phrase, context), tone: "plain" };
  const chosen = phrase?.find((one) => holds(one.if ?? "", context));
  const tone = fill(chosen?.tone ?? "", context);
  return { text: fill(chosen?.say ?? "", context), tone: TONES.find((known) => known === tone) ?? "plain" };
}

/** `'text'`, or `field.member:function:function`. */
function valueOf(term: string, context: Context): unknown {
  if (term.startsWith("'")) return term.slice(1, -1);
  const [path = "", ...functions] = term.split(":");
  const start = path ? path.split(".").reduce<unknown>(memberOf, context.event) : undefined;
  return functions.reduce((value, name) => context.call(name, value), start);
}

/** Tests such as `term`, `!term` and `term=term,term`, with spaces between them. All must pass. */
function holds(condition: string, context: Context): boolean {
  const passes = (test: string): boolean => {
    if (test.startsWith("!")) return !passes(test.slice(1));
    const [term = "", choices] = test.split("=");
    const value = valueOf(term, context);
    if (!choices) return Boolean(value);
    return choices.split(",").some((choice) => textOf(valueOf(choice, context)) === textOf(value));
  };
  return condition.split(" ").filter(Boolean).every(passes);
}

function placeholder(inside: string, context: Context): string {
  return inside.startsWith("@") ? sentenceOf(parts[inside.slice(1)], context).text : textOf(valueOf(inside, context));
}

function fill(template: string, context: Context): string {
  let rest = template;
  let filled = "";

  // Takes all up to the first of `marks` off the rest, and that mark too.
  const take = (marks: RegExp): [text: string, mark: string] => {
    const end = marks.exec(rest)?.index ?? rest.length;
    const piece: [string, string] = [rest.slice(0, end), rest.charAt(end)];
    rest = rest.slice(end + 1);
    return piece;
  };

  // Goes up to the `|` or `}` that ends a branch, and returns that mark. A branch that is not chosen is only skipped.
  const fillBranch = (isChosen: boolean): string => {
    for (;;) {
      const [literal, mark] = take(/[{|}]/);
      if (isChosen) filled += literal;
      if (mark !== "{") return mark;
      const [head, headMark] = take(/[?}]/);
      if (headMark === "?") {
        const isFirst = isChosen && holds(head, context);
        if (fillBranch(isFirst) === "|") fillBranch(isChosen && !isFirst);
      } else if (isChosen) {
        filled += placeholder(head, context);
      }
    }
  };

  fillBranch(true);
  return filled;
}
