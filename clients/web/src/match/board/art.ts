import type { Look } from "../looks";
import type { Sprites } from "../sprites";

const mostPicturesKept = 1024;
const longestSide = 1024;

export function newCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function penOf(canvas: HTMLCanvasElement, options?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d", options);
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

/** A sprite or else a glyph, filling a canvas. */
export function paintLook(canvas: HTMLCanvasElement, look: Look, sprites: Sprites | undefined): void {
  const pen = penOf(canvas, { willReadFrequently: true });
  const { width, height } = canvas;
  pen.clearRect(0, 0, width, height);
  if (sprites && look.sprite !== undefined) {
    const [across, down] = sprites.tile;
    const columns = Math.floor(sprites.image.width / across);
    const [x, y] = [(look.sprite % columns) * across, Math.floor(look.sprite / columns) * down];
    pen.imageSmoothingEnabled = width < across;
    pen.drawImage(sprites.image, x, y, across, down, 0, 0, width, height);
    return;
  }
  pen.font = `bold ${Math.min(width, height) * 0.9}px ui-monospace, monospace`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = look.color;
  pen.fillText(look.glyph, width / 2, height * 0.54, width);
}

/** Looks at the sizes that the board needs, each scaled once. */
export class Art {
  private readonly pictures = new Map<string, HTMLCanvasElement>();

  constructor(readonly sprites: Sprites | undefined) {}

  hasSprite(look: Look): boolean {
    return this.sprites !== undefined && look.sprite !== undefined;
  }

  picture(look: Look, width: number, height: number, isGrey = false): HTMLCanvasElement {
    const key = [look.sprite, look.glyph, look.color, width, height, isGrey].join();
    const known = this.pictures.get(key);
    if (known) return known;
    if (this.pictures.size >= mostPicturesKept) this.pictures.clear();
    const picture = newCanvas(Math.min(width, longestSide), Math.min(height, longestSide));
    paintLook(picture, look, this.sprites);
    if (isGrey) {
      const pen = penOf(picture);
      pen.globalCompositeOperation = "source-atop";
      pen.fillStyle = "#4a4f5cb0";
      pen.fillRect(0, 0, width, height);
    }
    this.pictures.set(key, picture);
    return picture;
  }
}
