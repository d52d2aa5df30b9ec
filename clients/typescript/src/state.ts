import type { Cell, Entity, GameEvent, Marker, Point, Run, State, Zone } from "./generated/wire.js";

export function findEntity(state: State, id: number | undefined): Entity | undefined {
  if (id === undefined) return undefined;
  const entity = state.entities[placeOf(state.entities, id)];
  return entity?.id === id ? entity : undefined;
}

/** Where an entity's top left is at `tick`, which may lie between two ticks. */
export function positionOf({ at, velocity, since = 0 }: Entity, tick: number): Point {
  return velocity ? [at[0] + velocity[0] * (tick - since), at[1] + velocity[1] * (tick - since)] : at;
}

export function cellsOf(runs: readonly Run[] = []): Cell[] {
  return runs.flatMap(([x, y, length]) => Array.from({ length }, (_, step): Cell => [x + step, y]));
}

export function runsHave(runs: readonly Run[] | undefined, [x, y]: Cell): boolean {
  return runs?.some(([left, row, length]) => row === y && x >= left && x < left + length) ?? false;
}

/** Whether it is played in phases or simultaneous turns. */
export function hasRounds({ mode }: State): boolean {
  return mode === "phases" || mode === "simultaneous";
}

/** What lies there is played as cards. A usable zone that is in force holds equipment, such as a wand. */
export function isHand(zone: Zone): boolean {
  return zone.usable === true && !zone.in_force;
}

/**
 * Events alone keep a state equal to a fresh snapshot. An unknown event, or one about an unknown entity, is skipped.
 *
 * The state and its list of `entities` change in place. Every other value, such as an entity or the `map`, is replaced
 * and never changed, so `===` tells whether it is still the same.
 */
export function applyEvent(state: State, event: GameEvent): void {
  switch (event.event) {
    case "started":
      state.status = "running";
      break;
    case "tick":
      state.tick = event.tick;
      break;
    case "turn":
      state.turn = without(event, "event");
      state.turns = [state.turn];
      break;
    case "turns":
      state.turns = event.turns;
      state.fights = event.fights;
      break;
    case "turn_ended":
      closeTurn(state);
      break;
    case "order":
      state.order = event.ids;
      break;
    case "legal":
      state.legal = event.actions;
      break;
    case "phase":
      state.round = event.round;
      state.phase = event.team ?? "";
      break;
    case "door_opened":
      draw(state, event.at, "'");
      break;
    case "terrain":
      draw(state, event.at, event.tile);
      break;
    case "sight":
      state.visible = event.visible;
      for (const strip of event.terrain) draw(state, strip.at, strip.tiles);
      break;
    case "markers":
      state.markers = withMarkers(state.markers ?? [], event.markers);
      break;
    case "spawned":
    case "revised":
    case "appeared":
      put(state, event.entity);
      break;
    case "vanished":
    case "removed":
      if (findEntity(state, event.id)) state.entities.splice(placeOf(state.entities, event.id), 1);
      break;
    case "wave":
      state.wave = event.wave;
      break;
    case "variables":
      state.variables = event.variables;
      break;
    case "awaits_continue":
      state.awaits_continue = event.awaits;
      break;
    case "seat":
      state.controls = state.controls.map((control, seat) => (seat === event.seat ? event.control : control));
      break;
    case "orders":
      state.orders = state.orders.map((orders) => (orders.seat === event.seat ? without(event, "event") : orders));
      break;
    case "finished":
      closeTurn(state);
      state.status = "finished";
      state.winner = event.winner;
      state.reason = event.reason;
      state.awaits_continue = false;
      state.order = [];
      state.fights = [];
      break;
    default:
      changeEntity(state, event);
  }
}

function changeEntity(state: State, event: GameEvent): void {
  const entity = "id" in event ? findEntity(state, event.id) : undefined;
  if (!entity) return;
  const changes = changesTo(entity, event);
  if (changes) put(state, { ...entity, ...changes });
}

function changesTo(entity: Entity, event: GameEvent): Partial<Entity> | undefined {
  switch (event.event) {
    case "changed":
      return without(event, "event");
    case "moved":
      return { previous: event.from, at: event.to };
    case "flew":
      return { at: event.at, velocity: event.velocity, since: event.since };
    case "hp": {
      const ledger = [...(entity.ledger ?? []), without(event, "event", "id", "max_hp")];
      return { ledger, hp: event.hp, max_hp: event.max_hp };
    }
    case "settled":
      return { ledger: [] };
    case "died":
      return { alive: false };
    case "revived":
      return { alive: true };
    default:
      return undefined;
  }
}

function without<Whole extends object, Name extends keyof Whole>(whole: Whole, ...names: Name[]): Omit<Whole, Name> {
  const rest: Partial<Whole> = {};
  for (const name in whole) if (!(names as (keyof Whole)[]).includes(name)) rest[name] = whole[name];
  return rest as Omit<Whole, Name>;
}

function placeOf(entities: readonly Entity[], id: number): number {
  let low = 0;
  let high = entities.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entities[middle]?.id ?? id) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function put(state: State, entity: Entity): void {
  const place = placeOf(state.entities, entity.id);
  if (state.entities[place]?.id === entity.id) state.entities[place] = entity;
  else state.entities.splice(place, 0, entity);
}

function draw(state: State, [x, y]: Cell, tiles: string): void {
  const row = state.map[y];
  if (row === undefined || x < 0 || x + tiles.length > row.length) return;
  state.map = [...state.map];
  state.map[y] = row.slice(0, x) + tiles + row.slice(x + tiles.length);
}

function closeTurn(state: State): void {
  state.turn = null;
  state.turns = [];
  state.legal = [];
}

function withMarkers(known: readonly Marker[], found: readonly Marker[]): Marker[] {
  const compare = (one: Marker, other: Marker) => one.floor - other.floor || one.id - other.id;
  const fresh = found.filter((marker) => known.every((other) => compare(marker, other) !== 0));
  return [...known, ...fresh].sort(compare);
}
