import type { Cell, Floor } from "fray-client";
import { clamp, same } from "../geometry";
import type { Scene } from "./scene";

// In CSS pixels. A finger needs a large cell, and dodging needs a wide view.
const leastCell = { turns: 32, realTime: 11 };
const mostCell = 72;
const zoomStep = 1.25;
const zoomSteps = { least: -5, most: 4 };
const glideMs = 90;

/** Which part of the floor is on the canvas. All lengths are in the canvas's own pixels. */
export class Camera {
  width = 0;
  height = 0;
  density = 1;
  cell = 1;
  /** Where the map's origin is drawn. */
  x = 0;
  y = 0;
  floor?: Floor;
  private zoom = 0;
  private isDragged = false;
  private centre: Cell = [0, 0];
  private goal: Cell = [0, 0];
  private focus?: Cell;

  /** Returns whether it has further to go. */
  follow({ floor, focus, state }: Scene, elapsedMs: number): boolean {
    const inRealTime = Boolean(state.tick_rate);
    const fit = Math.min(this.width / floor.size[0], this.height / floor.size[1]) / this.density;
    const least = inRealTime ? leastCell.realTime : leastCell.turns;
    // A floor that nearly fits is better seen whole, unless most of it is dark.
    const isWhole = fit >= least * (state.fog ? 1 : 0.75);
    const natural = isWhole ? Math.min(fit, mostCell) : least * (this.width / this.density > 700 ? 1.25 : 1);
    const cell = Math.max(Math.floor(natural * zoomStep ** this.zoom * this.density), 4);
    const jumps = !same(this.floor?.at, floor.at) || cell !== this.cell;
    this.isDragged &&= same(this.focus, focus);
    const chases = !this.isDragged && (jumps || !same(this.focus, focus));
    if (jumps && chases) this.goal = [focus[0] + 0.5, focus[1] + 0.5];
    this.cell = cell;
    this.floor = floor;
    this.focus = focus;

    let moves = false;
    for (const axis of [0, 1] as const) {
      const half = (axis === 0 ? this.width : this.height) / cell / 2;
      // Little slack near the middle, so that a cell stays under the pointer for a second click.
      const slack = half * (inRealTime ? 0.1 : state.fog ? 0.2 : 0.35);
      if (chases) this.goal[axis] = clamp(this.goal[axis], focus[axis] + 0.5 - slack, focus[axis] + 0.5 + slack);
      const [start, length] = [floor.at[axis], floor.size[axis]];
      // Under fog the floor's edge is as dark as the rest, so the view need not stop there.
      const margin = state.fog && !isWhole ? 0 : half;
      this.goal[axis] = length <= 2 * margin ? start + length / 2 : clamp(this.goal[axis], start + margin, start + length - margin);
      const rest = jumps ? 0 : (this.goal[axis] - this.centre[axis]) * Math.exp(-elapsedMs / glideMs);
      const arrives = Math.abs(rest) * cell < 0.5;
      this.centre[axis] = this.goal[axis] - (arrives ? 0 : rest);
      moves ||= !arrives;
    }
    this.x = Math.round(this.width / 2 - this.centre[0] * cell);
    this.y = Math.round(this.height / 2 - this.centre[1] * cell);
    return moves;
  }

  resize(width: number, height: number, density: number): void {
    this.width = Math.max(Math.round(width * density), 1);
    this.height = Math.max(Math.round(height * density), 1);
    this.density = density;
    this.focus = undefined;
  }

  zoomBy(steps: number): void {
    this.zoom = clamp(this.zoom + steps, zoomSteps.least, zoomSteps.most);
  }

  zoomByFactor(factor: number): void {
    this.zoomBy(Math.log(factor) / Math.log(zoomStep));
  }

  /** In CSS pixels. The view stays there until the focus moves. */
  drag(x: number, y: number): void {
    const scale = this.density / this.cell;
    this.centre = [this.centre[0] - x * scale, this.centre[1] - y * scale];
    this.goal = [...this.centre];
    this.isDragged = true;
  }

  /** From CSS pixels. */
  cellAt(x: number, y: number): Cell {
    return [Math.floor((x * this.density - this.x) / this.cell), Math.floor((y * this.density - this.y) / this.cell)];
  }

  left(x: number): number {
    return Math.round(this.x + x * this.cell);
  }

  top(y: number): number {
    return Math.round(this.y + y * this.cell);
  }
}
