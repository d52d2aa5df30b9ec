// The functions that the phrase table calls, as a player or a spectator answers them.
import type { Ability, Action, Entity, GameEvent, Zone } from "../generated/wire.js";
import type { MatchModel } from "../model.js";
import { hasRounds, isHand } from "../state.js";
import { asAdjective, capitalised, thirdPerson, titleOr, withArticle } from "./english.js";
import { actionText, joined, playersNameFor, seatName } from "./labels.js";
import { memberOf, textOf } from "./template.js";

export interface Call {
  /** As it stood before the event. */
  match: MatchModel;
  event: GameEvent;
  value: unknown;
}

type Functions = Record<string, (call: Call) => unknown>;

const field = (holder: unknown, name: string) => textOf(memberOf(holder, name));
const numberIn = (value: unknown) => (typeof value === "number" ? value : 0);
const titleIn = ({ event, value }: Call) => titleOr(memberOf(event, "title") as string | undefined, textOf(value));

function listed(entries: unknown, wordsFor: (entry: unknown) => string): string {
  return Array.isArray(entries) ? joined(entries.map(wordsFor)) : "";
}

// Armour and shields change nearly every blow, and would only lengthen the log.
function causeOf(modifier: unknown): string {
  if (["add", "absorb"].includes(field(modifier, "does"))) return "";
  return capitalised(titleOr(field(modifier, "title") || undefined, field(modifier, "name")));
}

const ofValues: Functions = {
  title: titleIn,
  the: (call) => withArticle(titleIn(call), textOf(call.value)),
  capital: ({ value }) => capitalised(textOf(value)),
  adjective: ({ value }) => asAdjective(textOf(value)),
  participle: ({ value }) => (textOf(value).endsWith("ed") ? asAdjective(textOf(value)) : ""),
  causes: ({ value }) => listed(value, causeOf),
  steps: ({ value }) => listed(value, (step) => ["name", "does", "amount"].map((name) => field(step, name)).join(" ")),
  settings: ({ value }) => listed(value, (variable) => `${field(variable, "name")} = ${field(variable, "value")}`),
  is_text: ({ value }) => typeof value === "string",
  negative: ({ value }) => textOf(value).startsWith("-"),
  absolute: ({ value }) => textOf(value).replace(/^-/, ""),
};

function hasFallen({ match }: Call): boolean {
  const mine = match.state.entities.filter((entity) => match.isMine(entity));
  return mine.length > 0 && !mine.some(({ alive, prompts }) => alive || prompts?.some((prompt) => prompt.required));
}

function terrainTitle({ match, value }: Call): string {
  const own = match.state.terrain?.find(({ glyph }) => glyph === textOf(value));
  return own ? titleOr(own.title, own.name) : "";
}

const ofMatch: Functions = {
  detailed: () => false,
  real_time: ({ match }) => match.inRealTime,
  waiting: ({ match }) => match.state.status === "waiting",
  waves: ({ match }) => match.state.waves ?? 0,
  seated: ({ match }) => match.seat !== undefined,
  fallen: hasFallen,
  rounds: ({ match }) => hasRounds(match.state),
  terrain: terrainTitle,
  my_team: ({ match, value }) => textOf(value) === (match.state.team ?? ""),
  words: ({ match, value }) => (value ? actionText(match, value as Action) : ""),
  player: ({ match, value }) => seatName(match, numberIn(value)),
  number: ({ value }) => numberIn(value) + 1,
  my_seat: ({ match, value }) => match.seat === numberIn(value),
  taken: ({ match, value }) => match.playerAt(numberIn(value)) !== undefined,
};

// An event that brings an entity holds it whole, and the state does not have it yet.
function entityIn({ match, value }: Call): Entity | undefined {
  return typeof value === "object" && value !== null ? (value as Entity) : match.entity(numberIn(value));
}

/** A function that has no answer for an entity that the viewer does not know. */
function about(answer: (entity: Entity, call: Call) => unknown): (call: Call) => unknown {
  return (call) => {
    const entity = entityIn(call);
    return entity && answer(entity, call);
  };
}

// In a party, no one actor is "you".
const isYou = about((entity, { match }) => match.isMine(entity) && !match.isInParty(entity));

// Where armies or teams of creatures meet, both sides may have the same kinds.
function ownNoun(match: MatchModel, { title }: Entity): string {
  const isName = title === capitalised(title);
  return isName && match.state.mode === "phases" ? title : `your ${title}`;
}

function nounFor(call: Call, opensSentence: boolean): string {
  const { match } = call;
  const entity = entityIn(call);
  let noun = "something";
  if (isYou(call)) {
    noun = "you";
  } else if (entity) {
    const name = playersNameFor(match, entity);
    const owner = hasRounds(match.state) ? entity.seat : undefined;
    // A player's name stays as they wrote it.
    if (name !== undefined) return name;
    if (owner !== undefined && owner !== match.seat) return `${seatName(match, owner)}'s ${entity.title}`;
    noun = owner === undefined ? withArticle(entity.title, entity.kind) : ownNoun(match, entity);
  }
  return opensSentence ? capitalised(noun) : noun;
}

function attackVerb(call: Call): string {
  const given = memberOf(entityIn(call)?.meta, "verb");
  const verb = typeof given === "string" && given ? given : "hit";
  return isYou(call) ? verb : thirdPerson(verb);
}

const isAlly = (entity: Entity, { match }: Call) => (entity.team ?? "") === (match.state.team ?? "");
const hasItem = (items: Ability[] | undefined, { event }: Call) => items?.some(({ name }) => name === field(event, "item"));
const anyZone = (test: (zone: Zone, call: Call) => unknown) =>
  about((entity, call) => entity.zones?.some((zone) => test(zone, call)));

const ofEntities: Functions = {
  subject: (call) => nounFor(call, true),
  object: (call) => nounFor(call, false),
  possessive: (call) => (isYou(call) ? "Your" : `${nounFor(call, true)}'s`),
  attacks: attackVerb,
  choice: about((entity, { event }) => entity.prompts?.[0]?.options[numberIn(memberOf(event, "option"))]?.title),
  pool: about((entity, call) => {
    if (entity.pool === undefined) return "";
    return isAlly(entity, call) ? "your party" : `team ${entity.team ?? ""}`;
  }),
  known: about(() => true),
  ally: about(isAlly),
  you: isYou,
  mine: about((entity, { match }) => match.isMine(entity)),
  alive: about((entity) => entity.alive),
  benched: about((entity) => entity.reserve),
  resigned: about(({ seat }, { match }) => seat !== undefined && match.controlOf(seat) === "resigned"),
  shopping: about((entity) => entity.prompts?.[0]?.shop),
  winding_up: about(({ windups }, { event }) => windups?.some(({ slot }) => slot === memberOf(event, "slot"))),
  carrying: about(({ items = [], zones = [] }, call) => hasItem([items, ...zones.map((zone) => zone.items ?? [])].flat(), call)),
  has_hand: anyZone(isHand),
  playing: anyZone((zone, call) => isHand(zone) && hasItem(zone.items, call)),
  equipping: anyZone((zone, { event }) => zone.in_force && zone.title === field(event, "into")),
  unequipping: anyZone((zone, { event }) => zone.in_force && zone.title === field(event, "from")),
};

export const functions: Functions = { ...ofValues, ...ofMatch, ...ofEntities };
