// The English for things. Names and titles pass through as they are, so draw them as plain text.
import type * as wire from "../generated/wire.js";
import type { MatchModel } from "../model.js";
import { hasRounds } from "../state.js";
import { capitalised, titleOr, type Sentence } from "./english.js";
import { textOf } from "./template.js";

const MOST_ENTRIES_SHOWN = 8;
const MOST_CARDS_NAMED = 2;
const COMPASS: Record<string, string> = { n: "north", e: "east", s: "south", w: "west" };

/** A server's message, with a capital and a full stop. */
export function asSentence(message: string): string {
  return capitalised(message) + (/(^|[.?!])$/.test(message) ? "" : ".");
}

/** Leaves out the empty ones. */
export function joined(parts: readonly (string | undefined)[], between = ", "): string {
  return parts.filter(Boolean).join(between);
}

/** "1 turn", "3 turns". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "1:05", rounded up. From an hour on, "3h 20m" and "2d 23h". */
export function timeText(milliseconds: number): string {
  const seconds = Math.max(Math.ceil(milliseconds / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${String(minutes % 60).padStart(2, "0")}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** "northeast". */
export function compassText(dir: wire.Direction): string {
  return dir.replace(/./g, (letter) => COMPASS[letter] ?? "");
}

/** A player's name, "Bot" or "Seat 2". */
export function seatName(match: MatchModel, seat: number): string {
  return match.playerAt(seat)?.name ?? (match.controlOf(seat) === "bot" ? "Bot" : `Seat ${seat + 1}`);
}

/** Its player's name, if the actor is that player's only one. In rounds a rival may have more in reserve, so none is. */
export function playersNameFor(match: MatchModel, entity: wire.Entity): string | undefined {
  return match.isInParty(entity) || hasRounds(match.state) ? undefined : match.playerAt(entity.seat)?.name;
}

/** The player's name if the actor is that player's only one, or else its title. */
export function entityLabel(match: MatchModel, entity: wire.Entity): string {
  return playersNameFor(match, entity) ?? capitalised(entity.title);
}

/** What caused a factor: "Blood pact", "Attack". */
export function factorLabel(factor: wire.Factor): string {
  return capitalised(titleOr(factor.title, factor.name ?? factor.source));
}

/** "Strength → 9", "stopped by Ward". */
export function modificationLabel({ title, name, does, amount }: wire.Modification): string {
  const cause = capitalised(titleOr(title, name));
  if (does === "redirect") return `redirected by ${cause}`;
  return does === "stop" ? `stopped by ${cause}` : `${cause} → ${amount}`;
}

/** "Charges 3", "Intent: guard". Empty for an empty text or list. */
export function variableLabel({ title, name, value }: wire.Variable): string {
  const entries = (Array.isArray(value) ? value : [value]).map(textOf);
  const shown = joined(entries.length > MOST_ENTRIES_SHOWN ? [...entries.slice(0, MOST_ENTRIES_SHOWN), "…"] : entries);
  return shown && capitalised(titleOr(title, name)) + (typeof value === "number" ? " " : ": ") + shown;
}

/** "Wand (Charges 3)", "Potion ×2". */
export function itemLabel({ title, count = 0, variables = [] }: wire.Ability): string {
  const details = joined(variables.map(variableLabel));
  return joined([capitalised(title), count > 1 ? `×${count}` : "", details && `(${details})`], " ");
}

/** True of equipment and of a hand of one or two, if they can be seen. */
export function isToldByName({ items = [], in_force = false, usable = false }: wire.Zone): boolean {
  return items.length > 0 && (in_force || (usable && items.length <= MOST_CARDS_NAMED));
}

/** "Weapon: Sword" if it is told by name, and otherwise "Draw pile 12". */
export function zoneLabel(zone: wire.Zone): string {
  const title = capitalised(zone.title);
  return isToldByName(zone) ? `${title}: ${joined((zone.items ?? []).map(itemLabel))}` : `${title} ${zone.count}`;
}

/** "Poison ×2 (3)". */
export function statusLabel({ title, stacks, turns = 0, harmful }: wire.Status): Sentence {
  const text = joined([capitalised(title), stacks > 1 ? `×${stacks}` : "", turns > 0 ? `(${turns})` : ""], " ");
  return { text, tone: harmful ? "bad" : "good" };
}

/** "3 mana, 1 rage". */
export function priceText(price: readonly wire.Quantity[] = []): string {
  return joined(price.map(({ value, title }) => `${value} ${title}`));
}

/** The pack's description, and then its aim, area, price, timing and cooldown. That a card takes no time goes unsaid. */
export function descriptionOf(ability: wire.Ability, onMap: boolean, isCard = false): string {
  const { description = "", area, timing, priority, cooldown } = ability;
  if (ability.passive) return description;
  const facts = joined([
    aimText(ability, onMap),
    area && (onMap ? `${area.shape} ${area.size}` : "a whole side"),
    priceText(ability.price),
    ability.cost === 0 && !isCard ? "free action" : "",
    ability.cancellable ? "can be cancelled" : "",
    timing === "windup" ? `winds up for ${counted(ability.windup ?? 0, "tick")}` : "",
    timing === "after_action" ? "acts as the turn ends" : "",
    priority ? `priority ${priority > 0 ? "+" : ""}${priority}` : "",
    cooldown ? `cooldown ${counted(cooldown, "turn")}` : "",
  ]);
  return joined([description, asSentence(facts)], " ");
}

/** "move north", "cast fireball". */
export function actionText(match: MatchModel, action: wire.Action): string {
  const actor = action.actor === undefined ? match.myActor : match.entity(action.actor);
  const skillTitle = (slot: number) => actor?.skills?.[slot]?.title ?? `skill ${slot + 1}`;
  const words = [titleOr(undefined, action.kind)];
  if (action.slot !== undefined) words.push(skillTitle(action.slot));
  if (action.item) words.push(titleOr(undefined, action.item));
  if (action.into) words.push(`into ${titleOr(undefined, action.into)}`);
  if (action.dir) words.push(compassText(action.dir));
  for (const slot of action.slots ?? []) words.push((words.length > 1 ? "+ " : "") + skillTitle(slot));
  if (action.aim) words.push(`aimed ${compassText(action.aim)}`);
  return joined(words, " ");
}

/** "Cast Bite → Bo's Wolf", "Cast Meteor at 3, 4", "Buy a potion". It tells an actor's legal actions apart, as on buttons. */
export function choiceText(match: MatchModel, action: wire.Action): string {
  const actor = match.entity(action.actor) ?? match.myActor;
  const option = action.option === undefined ? undefined : actor?.prompts?.[0]?.options[action.option];
  const target = match.entity(action.target);
  return joined(
    [
      capitalised(titleOr(option?.title, actionText(match, action))),
      target && `→ ${distinctLabel(match, target)}`,
      action.at && `at ${joined(action.at.map(String))}`,
    ],
    " ",
  );
}

/** Like `entityLabel`, with its player or its id where two would read alike: "Bo's Wolf", "Rat #7". */
export function distinctLabel(match: MatchModel, entity: wire.Entity): string {
  const label = entityLabel(match, entity);
  const namesakes = match.state.entities.filter((other) => other.id !== entity.id && entityLabel(match, other) === label);
  if (namesakes.length === 0) return label;
  const player = match.playerAt(entity.seat);
  return player && namesakes.every(({ seat }) => seat !== entity.seat) ? `${player.name}'s ${label}` : `${label} #${entity.id}`;
}

function aimText({ target, range }: wire.Ability, onMap: boolean): string {
  if (target === "self") return "";
  if (target === "reserve") return "ally in reserve";
  const whom = target === "corpse" ? "fallen ally" : target;
  return onMap ? `${whom} within ${range}` : whom;
}
