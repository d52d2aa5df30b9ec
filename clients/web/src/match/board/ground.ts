import type { Cell, Floor, State } from "fray-client";
import { clamp, terrainOf, tileAt } from "../geometry";
import { lookOfTile } from "../looks";
import { type Art, newCanvas, penOf } from "./art";
import type { Camera } from "./camera";

const marginPixels = 192;

/** The terrain and the fog. It is painted a little larger than the view, and then only slid about. */
export class Ground {
  readonly canvas = newCanvas(1, 1);
  private painted: Floor = { at: [0, 0], size: [0, 0] };
  private content = "";
  private cell = 0;
  private art?: Art;

  draw(state: State, floor: Floor, camera: Camera, art: Art, mayHaveChanged: boolean): void {
    const needed = inView(floor, camera, 0);
    const isSame = !mayHaveChanged || this.content === contentOf(state, this.painted);
    if (!isSame || this.cell !== camera.cell || this.art !== art || !contains(this.painted, needed)) {
      this.painted = inView(floor, camera, Math.ceil((marginPixels * camera.density) / camera.cell));
      this.content = contentOf(state, this.painted);
      this.cell = camera.cell;
      this.art = art;
      this.paint(state, art);
    }
    const [x, y] = this.painted.at;
    this.canvas.style.width = `${this.canvas.width / camera.density}px`;
    this.canvas.style.transform = `translate(${camera.left(x) / camera.density}px, ${camera.top(y) / camera.density}px)`;
  }

  private paint(state: State, art: Art): void {
    const { cell, canvas } = this;
    const { at, size } = this.painted;
    canvas.width = Math.max(size[0] * cell, 1);
    canvas.height = Math.max(size[1] * cell, 1);
    const pen = penOf(canvas);
    pen.translate(-at[0] * cell, -at[1] * cell);
    const patterns = new Map<string, CanvasPattern | string>();
    for (let y = at[1]; y < at[1] + size[1]; y++) {
      for (let x = at[0], end = x; x < at[0] + size[0]; x = end) {
        const tile = tileAt(state, [x, y]);
        while (end < at[0] + size[0] && tileAt(state, [end, y]) === tile) end++;
        if (tile === " ") continue;
        const pattern = patterns.get(tile) ?? pen.createPattern(pictureOfTile(state, tile, cell, art), "repeat") ?? "gray";
        patterns.set(tile, pattern);
        pen.fillStyle = pattern;
        pen.fillRect(x * cell, y * cell, (end - x) * cell, cell);
      }
    }
    if (!state.fog) return;
    pen.beginPath();
    pen.rect(at[0] * cell, at[1] * cell, canvas.width, canvas.height);
    for (const [x, y, length] of state.visible ?? []) pen.rect(x * cell, y * cell, length * cell, cell);
    pen.globalCompositeOperation = "source-atop";
    pen.fillStyle = "#080a14a8";
    pen.fill("evenodd");
  }
}

function pictureOfTile(state: State, tile: string, cell: number, art: Art): HTMLCanvasElement {
  const picture = newCanvas(cell, cell);
  const pen = penOf(picture);
  const [floor, look] = [lookOfTile(state, "."), lookOfTile(state, tile)];
  pen.fillStyle = "#1b2030";
  pen.fillRect(0, 0, cell, cell);
  if (art.hasSprite(floor)) pen.drawImage(art.picture(floor, cell, cell), 0, 0);
  if (tile !== "." && !art.hasSprite(look)) {
    const isFilled = "#~".includes(tile) || terrainOf(state, tile) !== undefined;
    pen.globalAlpha = isFilled ? 0.4 : 0;
    pen.fillStyle = look.color;
    pen.fillRect(0, 0, cell, cell);
    pen.globalAlpha = 1;
  }
  if (tile !== "." && (tile !== "#" || art.hasSprite(look))) pen.drawImage(art.picture(look, cell, cell), 0, 0);
  if (!state.tick_rate) {
    // Turns are counted in cells, so the cells show.
    pen.fillStyle = art.hasSprite(floor) ? "#00000024" : "#ffffff1c";
    pen.fillRect(0, 0, cell, 1);
    pen.fillRect(0, 1, 1, cell);
  }
  return picture;
}

function inView(floor: Floor, camera: Camera, margin: number): Floor {
  const bound = (axis: 0 | 1, value: number) => clamp(value, floor.at[axis], floor.at[axis] + floor.size[axis]);
  const first = camera.cellAt(0, 0);
  const last = camera.cellAt(camera.width / camera.density, camera.height / camera.density);
  const at: Cell = [bound(0, first[0] - margin), bound(1, first[1] - margin)];
  return { at, size: [bound(0, last[0] + 1 + margin) - at[0], bound(1, last[1] + 1 + margin) - at[1]] };
}

function contains(outer: Floor, inner: Floor): boolean {
  return ([0, 1] as const).every(
    (axis) => outer.at[axis] <= inner.at[axis] && inner.at[axis] + inner.size[axis] <= outer.at[axis] + outer.size[axis],
  );
}

function contentOf(state: State, { at, size }: Floor): string {
  return state.map.slice(at[1], at[1] + size[1]).join() + (state.visible ?? []).join();
}
