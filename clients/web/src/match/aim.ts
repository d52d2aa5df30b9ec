import { type Action, type Cell, cellsOf, type Direction, type Entity, runsHave } from "fray-client";
import { cellOf, closestCell, directionOf, floorAround, gap, isOnFloor, keepOn, minus, offsetOf, plus, same, squared } from "./geometry";
import { hasSameAim, type Previews, type Question } from "./previews";
import type { Thing } from "./things";
import type { View } from "./view";

/** A place that the player points at: a cell, an actor, or both. */
export interface Spot {
  cell?: Cell;
  id?: number;
}

/** A thing pointed at a spot, or else at the nearest target. What it may be aimed at comes from `legal` or previews. */
export class Aim {
  readonly question: Question;
  readonly at: "nothing" | "actor" | "cell" | "direction";
  /** The allowed aims. */
  readonly ways: Action[];
  /** The actors that are worth stepping through, nearest first. */
  readonly targets: Entity[];
  readonly target: Entity | undefined;
  readonly cell: Cell;
  readonly action: Action | undefined;

  constructor(
    private readonly view: View,
    private readonly previews: Previews,
    readonly user: Entity,
    readonly thing: Thing,
    spot?: Spot,
  ) {
    const { target } = thing.ability;
    const action = view.doneBy(user, thing.action);
    this.at = target === "self" ? "nothing" : view.hasMap && (target === "cell" || target === "direction") ? target : "actor";
    this.question = { action, everyAim: this.at !== "nothing" };
    this.ways = view.isMyTurn
      ? view.waysOf(user, thing.action)
      : (previews.latest(this.question)?.previews ?? []).map((preview) => preview.action);
    this.targets = view.actors
      .filter((actor) => this.isTarget(actor))
      .sort((a, b) => (view.hasMap ? squared(gap(user, a)) - squared(gap(user, b)) : 0));
    this.target = spot ? view.entity(spot.id) : this.targets[0];
    const placed = this.target && !this.target.reserve ? closestCell(this.target, cellOf(user)) : this.cellTowardsFoe();
    this.cell = spot?.cell ?? placed;
    if (this.at === "nothing") this.action = action;
    else if (this.at === "cell") this.action = { ...action, at: this.cell };
    else if (this.at === "actor") this.action = this.target && { ...action, target: this.target.id };
    else this.action = { ...action, dir: directionOf(view.state, minus(this.cell, closestCell(user, this.cell))) ?? "n" };
  }

  get isAllowed(): boolean {
    const { action } = this;
    return action !== undefined && this.ways.some((way) => hasSameAim(way, action) || (action.at && runsHave(way.cells, action.at)));
  }

  /** The server's reason, once it is known. */
  get refusal(): string {
    if (this.isAllowed) return "";
    const own = this.action && this.previews.latest({ action: this.action, everyAim: false });
    return (own ?? this.previews.latest(this.question))?.refusal ?? "";
  }

  get range(): Cell[] {
    if (this.at === "actor") return this.targets.filter((target) => !target.reserve).map((target) => closestCell(target, cellOf(this.user)));
    if (this.at === "cell") return this.ways.flatMap((way) => (way.at ? [way.at] : cellsOf(way.cells)));
    if (this.at === "nothing") return [];
    const all = this.previews.latest(this.question)?.previews ?? [];
    return all.flatMap((preview) => (preview.cells?.length ? cellsOf(preview.cells) : (preview.path ?? [])));
  }

  next(by: number): Spot | undefined {
    const place = this.targets.findIndex((target) => target.id === this.target?.id);
    const target = this.targets.at(place < 0 ? 0 : (place + by) % this.targets.length);
    return target && { id: target.id };
  }

  steered(dir: Direction): Spot | undefined {
    const way = offsetOf(dir);
    if (this.at === "nothing" || this.at === "actor") return this.next(way[0] + way[1] < 0 ? -1 : 1);
    const { user } = this;
    const edge = closestCell(user, plus(cellOf(user), [way[0] * user.size[0], way[1] * user.size[1]]));
    const cell = this.at === "cell" ? keepOn(floorAround(this.view.state, cellOf(user)), plus(this.cell, way)) : plus(edge, way);
    return { cell, id: this.view.actorAt(cell)?.id };
  }

  /** So that a blast which can reach nobody does not start on its user. */
  private cellTowardsFoe(): Cell {
    const { view, user } = this;
    const nearest = (cells: Cell[], to: Cell) => cells.sort((a, b) => squared(minus(a, to)) - squared(minus(b, to))).at(0);
    const foe = nearest(view.actors.filter((actor) => actor.alive && !actor.reserve && actor.team !== user.team).map(cellOf), cellOf(user));
    return (this.at === "cell" && foe ? nearest(this.range, foe) : undefined) ?? cellOf(user);
  }

  private isTarget(actor: Entity): boolean {
    if (this.at === "nothing") return false;
    if (this.at === "actor") return this.ways.some((way) => way.target === actor.id);
    // The ground is most likely aimed at for a foe who stands on it.
    const cell = closestCell(actor, cellOf(this.user));
    if (!actor.alive || actor.team === this.user.team || !isOnFloor(floorAround(this.view.state, cellOf(this.user)), cell)) return false;
    return this.at === "direction" || this.ways.some((way) => same(way.at, cell) || runsHave(way.cells, cell));
  }
}
