// English that only this screen needs. The rest is the library's.
import type { Action, Cell, Entity, Quantity, State } from "fray-client";
import { actionText, capitalised, entityLabel, type Sentence, statusLabel, titleOr, zoneLabel } from "fray-client/words";
import { covers, terrainOf, tileAt } from "./geometry";
import { builtInTiles } from "./looks";
import type { View } from "./view";

export const rangeText = (least: number, most: number): string => (least === most ? `${most}` : `${least}–${most}`);
export const listText = (parts: string[]): string => new Intl.ListFormat("en-GB").format(parts);

/** Leaves out the parts that are empty, false or zero. */
export function joined(parts: (string | false | 0 | undefined)[], between = ", "): string {
  return parts.filter(Boolean).join(between);
}

export function nameOf(view: View, entity: Entity): string {
  return view.hasRounds ? capitalised(entity.title) : entityLabel(view, entity);
}

/** For the friends or the foes among some actors. Whoever only watches has neither. */
export function sideTitle(view: View, actors: Entity[]): string {
  const [first] = actors;
  if (view.seat !== undefined) return first && view.sideOf(first) === "foe" ? "Enemies" : "Your side";
  return actors.every(({ team }) => team === first?.team) ? `Team ${first?.team ?? ""}` : "The others";
}

export function phaseTitle(state: State, team: string): Sentence {
  if (!state.team) return { text: `Phase of ${team}`, tone: "notice" };
  return team === state.team ? { text: "Your phase", tone: "good" } : { text: "Enemy phase", tone: "bad" };
}

export function quantityText({ title, value, max }: Quantity): string {
  return `${capitalised(title)} ${value}${max === undefined ? "" : `/${max}`}`;
}

export const healthText = (actor: Entity): string => (actor.alive ? `${actor.hp ?? 0}/${actor.max_hp ?? 0} HP` : "fallen");

export const actorText = (view: View, actor: Entity): string => `${nameOf(view, actor)}: ${conditionText(actor)}`;

export function conditionText(actor: Entity): string {
  const statuses = (actor.statuses ?? []).map((status) => statusLabel(status).text);
  const equipment = (actor.zones ?? []).filter((zone) => zone.in_force && zone.items?.length).map(zoneLabel);
  return joined([`${joined([healthText(actor), ...statuses, ...equipment])}.`, actor.description], " ");
}

const lyingAt = (view: View, cell: Cell): Entity[] =>
  view.inRealTime ? [] : view.state.entities.filter((entity) => entity.type !== "actor" && covers(entity, cell));

/** Plain floor, with nothing on it that is worth a word. */
export const isBare = (view: View, cell: Cell): boolean => tileAt(view.state, cell) === "." && lyingAt(view, cell).length === 0;

export function cellText(view: View, cell: Cell): string {
  const tile = tileAt(view.state, cell);
  const own = terrainOf(view.state, tile);
  const ground = own
    ? joined([`${capitalised(own.title)} (${own.blocks?.length ? `blocks ${listText(own.blocks)}` : `cost ${own.cost}`}).`, own.description], " ")
    : `${builtInTiles[tile]?.title ?? "Floor"}.`;
  return joined([...lyingAt(view, cell).slice(0, 3).flatMap((entity) => [`${capitalised(entity.title)}.`, entity.description]), ground], " ");
}

/** For an order or a sealed choice. */
export function orderText(view: View, action: Action): string {
  const actor = view.entity(action.actor) ?? view.myActor;
  const target = view.entity(action.target);
  const deed = actor?.skills?.[action.slot ?? -1]?.title ?? actor?.prompts?.[0]?.options[action.option ?? -1]?.title;
  return joined([capitalised(titleOr(deed, actionText(view, action))), target && target !== actor && nameOf(view, target)], " → ");
}
