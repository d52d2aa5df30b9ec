// The skills, cards and items that an actor could use.
import { type Ability, type Action, type Entity, isHand, type Quantity, type Zone } from "fray-client";
import type { View } from "./view";

export interface Thing {
  kind: "skill" | "card" | "item" | "attack";
  /** Without an aim or an actor. */
  action: Action;
  ability: Ability;
  key?: string;
}

export const skillKeys = "1234567890";
const itemKeys = "asd";

export const attack: Thing = {
  kind: "attack",
  action: { kind: "attack" },
  ability: { name: "attack", title: "Attack", glyph: "", cost: 1, target: "enemy", range: 1 },
  key: "f",
};

export const isSameThing = (a: Thing, b: Thing): boolean => JSON.stringify(a.action) === JSON.stringify(b.action);

export function itemAction(kind: Action["kind"], owner: Entity, item: Ability, zone: Zone | undefined): Action {
  const items = (zone ? zone.items : owner.items) ?? [];
  const needsIndex = zone !== undefined || items.filter((other) => other.name === item.name).length > 1;
  return { kind, item: item.name, zone: zone?.name, index: needsIndex ? items.indexOf(item) : undefined };
}

export function thingsOf(actor: Entity): Thing[] {
  const zones = actor.zones ?? [];
  const inside = (kind: "card" | "item", zone?: Zone): Thing[] =>
    ((zone ? zone.items : actor.items) ?? []).map((ability) => ({ kind, ability, action: itemAction("use", actor, ability, zone) }));
  const skills = (actor.skills ?? []).map((ability, slot): Thing => ({ kind: "skill", ability, action: { kind: "cast", slot } }));
  const cards = zones.filter(isHand).flatMap((zone) => inside("card", zone));
  const items = [undefined, ...zones.filter((zone) => zone.usable && zone.in_force)].flatMap((zone) => inside("item", zone));
  return [
    ...[...skills, ...cards].map((thing, place) => ({ ...thing, key: skillKeys[place] })),
    ...items.filter((thing) => !thing.ability.passive).map((thing, place) => ({ ...thing, key: itemKeys[place] })),
  ];
}

export function canCancel(view: View, actor: Entity, slot: number | undefined): boolean {
  if (slot === undefined || view.inRealTime || !view.isMine(actor)) return false;
  if (view.hasRounds) return view.isListed(actor, { kind: "cancel", slot });
  const wasCast = actor.skills?.[slot]?.cancellable === true && (actor.active ?? []).includes(slot);
  return wasCast || (actor.windups ?? []).some((windup) => windup.slot === slot);
}

export function canAfford(actor: Entity, price: Quantity[] = []): boolean {
  return price.every((part) => part.value <= (actor.resources?.find((held) => held.name === part.name)?.value ?? 0));
}

export const cooldownOf = (actor: Entity, thing: Thing): number => actor.cooldowns?.[thing.action.slot ?? -1] ?? 0;

/** Out of turn nothing is listed, so this is then only a guess, for greying a button. */
export function seemsReady(view: View, user: Entity, thing: Thing): boolean {
  if (view.isMyTurn || view.hasRounds) return view.isListed(user, thing.action);
  return cooldownOf(user, thing) === 0 && !thing.ability.passive && canAfford(user, thing.ability.price);
}
