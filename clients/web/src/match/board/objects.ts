import type { Entity } from "fray-client";
import { lookOf } from "../looks";
import { type Art, newCanvas, penOf } from "./art";
import type { Camera } from "./camera";
import type { Scene } from "./scene";

// A canvas takes microseconds for each image. Beyond this many entities it is quicker to write their pixels.
const mostDrawnSingly = 600;

/** The pixels of one kind of object that are not transparent. */
interface Stamp {
  width: number;
  height: number;
  xs: Int32Array;
  ys: Int32Array;
  /** From the stamp's top left, in the layer's pixels. */
  offsets: Int32Array;
  colors: Uint32Array;
}

/** Shots and other objects, each where its course has taken it by a tick with fractions. */
export class Objects {
  /** Holds a crowd of objects, at one pixel for each CSS pixel. */
  readonly canvas = newCanvas(1, 1);
  private image = new ImageData(1, 1);
  private readonly stamps = new Map<string, Stamp>();
  private stampedWith?: { art: Art; cell: number };

  drawSingly(pen: CanvasRenderingContext2D, scene: Scene, tick: number, camera: Camera, art: Art): void {
    // A shot flies on until the server says that it has left the map.
    const { at, size } = scene.floor;
    pen.save();
    pen.beginPath();
    pen.rect(camera.left(at[0]), camera.top(at[1]), size[0] * camera.cell, size[1] * camera.cell);
    pen.clip();
    for (const object of scene.state.entities) {
      if (object.type !== "object" || !isOnRows(object, scene)) continue;
      const age = tick - (object.since ?? 0);
      const left = camera.left(object.at[0] + (object.velocity?.[0] ?? 0) * age);
      const top = camera.top(object.at[1] + (object.velocity?.[1] ?? 0) * age);
      const [width, height] = [object.size[0] * camera.cell, object.size[1] * camera.cell];
      const look = lookOf(object, "none");
      if (!art.hasSprite(look) && !object.velocity && width * height > camera.cell ** 2) {
        // One large glyph does not show which cells it covers.
        pen.fillStyle = `${look.color}30`;
        pen.fillRect(left, top, width, height);
      }
      pen.drawImage(art.picture(look, width, height), left, top, width, height);
    }
    pen.restore();
  }

  /** Returns false if they are few enough to draw singly. */
  drawCrowd(scene: Scene, tick: number, camera: Camera, art: Art): boolean {
    const isCrowd = scene.state.entities.length > mostDrawnSingly;
    if (this.canvas.hidden === isCrowd) this.canvas.hidden = !isCrowd;
    if (!isCrowd) return false;
    const { density } = camera;
    const [width, height] = [Math.ceil(camera.width / density), Math.ceil(camera.height / density)];
    const [cell, originX, originY] = [camera.cell / density, camera.x / density, camera.y / density];
    if (this.image.width !== width || this.image.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.image = new ImageData(width, height);
      this.stamps.clear();
    }
    if (this.stampedWith?.art !== art || this.stampedWith.cell !== cell) this.stamps.clear();
    this.stampedWith = { art, cell };

    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    for (const object of scene.state.entities) {
      if (object.type !== "object") continue;
      const { at, size, velocity } = object;
      const age = tick - (object.since ?? 0);
      const left = Math.round(originX + (velocity ? at[0] + velocity[0] * age : at[0]) * cell);
      const top = Math.round(originY + (velocity ? at[1] + velocity[1] * age : at[1]) * cell);
      if (left >= width || top >= height || left + size[0] * cell < 0 || top + size[1] * cell < 0) continue;
      if (isOnRows(object, scene)) press(this.stampOf(object, cell, art), pixels, width, height, left, top);
    }
    penOf(this.canvas).putImageData(this.image, 0, 0);
    return true;
  }

  private stampOf(object: Entity, cell: number, art: Art): Stamp {
    const known = this.stamps.get(object.kind);
    if (known) return known;
    const picture = art.picture(lookOf(object, "none"), Math.ceil(object.size[0] * cell), Math.ceil(object.size[1] * cell));
    const { width, height } = picture;
    const all = new Uint32Array(penOf(picture).getImageData(0, 0, width, height).data.buffer);
    const shown = Int32Array.from(all.keys()).filter((place) => (all[place] ?? 0) >>> 24 >= 48);
    const stamp: Stamp = {
      width,
      height,
      xs: shown.map((place) => place % width),
      ys: shown.map((place) => Math.floor(place / width)),
      offsets: shown.map((place) => Math.floor(place / width) * this.image.width + (place % width)),
      colors: Uint32Array.from(shown, (place) => all[place] ?? 0),
    };
    this.stamps.set(object.kind, stamp);
    return stamp;
  }
}

/** Floors lie one below another. */
function isOnRows(object: Entity, { floor }: Scene): boolean {
  return object.at[1] >= floor.at[1] && object.at[1] < floor.at[1] + floor.size[1];
}

function press(stamp: Stamp, pixels: Uint32Array, width: number, height: number, left: number, top: number): void {
  const { xs, ys, offsets, colors } = stamp;
  const start = top * width + left;
  if (left >= 0 && top >= 0 && left + stamp.width <= width && top + stamp.height <= height) {
    for (let i = 0; i < colors.length; i++) pixels[start + (offsets[i] ?? 0)] = colors[i] ?? 0;
    return;
  }
  for (let i = 0; i < colors.length; i++) {
    const x = left + (xs[i] ?? 0);
    const y = top + (ys[i] ?? 0);
    if (x >= 0 && x < width && y >= 0 && y < height) pixels[y * width + x] = colors[i] ?? 0;
  }
}
