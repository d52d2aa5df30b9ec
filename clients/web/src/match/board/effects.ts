import type { Cell, Entity } from "fray-client";
import { type Cue, cueMs } from "../cues";
import { minus, same, squared } from "../geometry";
import { toneColors } from "../looks";
import type { Camera } from "./camera";
import { drawLabel } from "./figures";

const glideMs = 55;
const lungeMs = 200;
const flashMs = 380;
const longestGlide = 4;

/** Movement, blows and numbers: what cues look like on the board. */
export class Effects {
  /** Where each actor is drawn, on its way to where it is. */
  private places = new Map<number, Cell>();
  private nextPlaces = new Map<number, Cell>();
  private cues: readonly Cue[] = [];
  private now = 0;
  private elapsed = 0;
  private isStill = false;
  isBusy = false;

  begin(cues: readonly Cue[], now: number, elapsed: number, isStill: boolean): void {
    [this.places, this.nextPlaces] = [this.nextPlaces, new Map<number, Cell>()];
    this.cues = cues.filter((cue) => now - cue.time < cueMs);
    this.now = now;
    this.elapsed = elapsed;
    this.isStill = isStill;
    this.isBusy = this.cues.length > 0;
  }

  placeOf(entity: Entity): Cell {
    if (this.isStill) return entity.at;
    const way = minus(this.places.get(entity.id) ?? entity.at, entity.at);
    const isGliding = squared(way) > 0.0004 && squared(way) <= longestGlide ** 2;
    const rest = isGliding ? Math.exp(-this.elapsed / glideMs) : 0;
    const place: Cell = [entity.at[0] + way[0] * rest, entity.at[1] + way[1] * rest];
    this.nextPlaces.set(entity.id, [...place]);
    this.isBusy ||= isGliding;
    for (const cue of this.cues) {
      const part = Math.max(this.now - cue.time, 0) / lungeMs;
      if (cue.id !== entity.id || part >= 1) continue;
      if (cue.kind === "hurt") place[0] += Math.sin(part * 4 * Math.PI) * 0.08;
      if (cue.kind !== "attack") continue;
      const span = minus(cue.to, cue.from);
      const reach = (Math.sin(part * Math.PI) * 0.35) / (Math.hypot(...span) || 1);
      place[0] += span[0] * reach;
      place[1] += span[1] * reach;
    }
    return place;
  }

  speaksOf(entity: Entity): boolean {
    return this.cues.some((cue) => cue.id === entity.id && cue.text !== "");
  }

  draw(pen: CanvasRenderingContext2D, camera: Camera): void {
    for (const cue of this.cues) {
      const age = this.now - cue.time;
      if (age >= 0 && age < flashMs && !this.isStill) drawFlash(pen, cue, age / flashMs, camera);
    }
    for (const cue of this.cues) {
      const part = (this.now - cue.time) / cueMs;
      if (!cue.text || part < 0) continue;
      const size = (cue.isCritical ? 24 : cue.kind === "remark" ? 14 : 19) * camera.density;
      const rise = (this.isStill ? 0.5 : Math.sqrt(part)) * 26 * camera.density + cue.row * 17 * camera.density;
      pen.globalAlpha = Math.min(3 * (1 - part), 1);
      drawLabel(pen, cue.text, camera.left(cue.to[0] + 0.5), camera.top(cue.to[1] + 0.2) - rise, size, toneColors[cue.tone]);
    }
    pen.globalAlpha = 1;
  }
}

function drawFlash(pen: CanvasRenderingContext2D, cue: Cue, part: number, camera: Camera): void {
  const point = (share: number): Cell => [
    camera.left(cue.from[0] + (cue.to[0] - cue.from[0]) * share + 0.5),
    camera.top(cue.from[1] + (cue.to[1] - cue.from[1]) * share + 0.5),
  ];
  pen.globalAlpha = 1 - part;
  pen.fillStyle = "#ffb45a";
  for (const [x, y] of cue.cells) pen.fillRect(camera.left(x), camera.top(y), camera.cell, camera.cell);
  pen.beginPath();
  const flies = cue.kind === "skill" ? !same(cue.from, cue.to) : cue.kind === "attack" && squared(minus(cue.to, cue.from)) > 2;
  if (flies) {
    pen.moveTo(...point(Math.min(part * 1.4, 1)));
    pen.lineTo(...point(Math.min(part * 1.4 + 0.4, 1)));
  } else if (cue.kind !== "attack" && cue.kind !== "remark") {
    pen.arc(...point(1), camera.cell * (0.25 + part * (cue.kind === "death" ? 0.9 : 0.4)), 0, 2 * Math.PI);
  }
  pen.lineCap = "round";
  pen.lineWidth = Math.max(camera.cell / 10, 2);
  pen.strokeStyle = toneColors[cue.tone];
  pen.stroke();
}
