import type { Cue } from "../cues";
import { clamp } from "../geometry";
import type { Sprites } from "../sprites";
import { Art, newCanvas, penOf } from "./art";
import { Camera } from "./camera";
import { Effects } from "./effects";
import { boxOf, drawBadges, drawFigure, drawOutlook } from "./figures";
import { Ground } from "./ground";
import { drawCursor, drawMarks } from "./marks";
import { Objects } from "./objects";
import type { Scene } from "./scene";

const mostDensity = 2;
const mostTicksAhead = 2;

/** Draws scenes on three stacked canvases, and rests while nothing moves. */
export class Renderer {
  readonly camera = new Camera();
  private readonly ground = new Ground();
  private readonly objects = new Objects();
  private readonly effects = new Effects();
  private readonly canvas = newCanvas(1, 1);
  private readonly resizes = new ResizeObserver(() => { this.resize(); });
  private readonly stillness = matchMedia("(prefers-reduced-motion: reduce)");
  private art = new Art(undefined);
  private scene?: Scene;
  private drawn?: Scene;
  private cues: readonly Cue[] = [];
  private tick = 0;
  private request = 0;
  private lastFrame: number | undefined;

  constructor(private readonly host: HTMLElement) {
    this.objects.canvas.className = this.canvas.className = "whole";
    host.append(this.ground.canvas, this.objects.canvas, this.canvas);
    this.resizes.observe(host);
    this.resize();
  }

  show(scene: Scene, cues: readonly Cue[], sprites: Sprites | undefined): void {
    if (sprites !== this.art.sprites) this.art = new Art(sprites);
    this.scene = scene;
    this.cues = cues;
    this.wake();
  }

  wake(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      const now = performance.now();
      const moves = this.scene !== undefined && this.draw(this.scene, now, now - (this.lastFrame ?? now - 16));
      this.lastFrame = moves ? now : undefined;
      if (moves) this.wake();
    });
  }

  zoomBy(steps: number): void {
    this.camera.zoomBy(steps);
    this.wake();
  }

  close(): void {
    cancelAnimationFrame(this.request);
    this.resizes.disconnect();
    this.host.replaceChildren();
  }

  private resize(): void {
    this.camera.resize(this.host.clientWidth, this.host.clientHeight, Math.min(devicePixelRatio, mostDensity));
    Object.assign(this.canvas, { width: this.camera.width, height: this.camera.height });
    // Resizing has wiped the canvas, and the next frame would be too late.
    this.drawn = undefined;
    if (this.scene) this.draw(this.scene, performance.now(), 0);
    this.wake();
  }

  /** Returns whether the next frame would differ. */
  private draw(scene: Scene, now: number, elapsed: number): boolean {
    const { camera, art, effects } = this;
    const { state } = scene;
    const isStill = this.stillness.matches;
    const pans = camera.follow(scene, isStill ? Infinity : elapsed);
    const flown = this.tick + (elapsed * (state.tick_rate ?? 0)) / 1000;
    this.tick = scene.clockRuns ? clamp(flown, state.tick, state.tick + mostTicksAhead) : state.tick;
    const view = [camera.x, camera.y, camera.cell].map((length) => length / camera.density).join();
    const isAsBefore = scene === this.drawn && view === this.host.dataset.view && !effects.isBusy;
    const isCrowd = this.objects.drawCrowd(scene, this.tick, camera, art);
    // A crowd has a canvas of its own, so between ticks the others can stay as they are.
    if (!isCrowd || !isAsBefore) {
      this.ground.draw(state, scene.floor, camera, art, scene !== this.drawn);
      effects.begin(this.cues, now, elapsed, isStill);
      this.drawOverGround(scene, isCrowd);
      this.drawn = scene;
    }
    // For whoever drives the page and must find a cell: the origin and a cell's size, in CSS pixels.
    if (view !== this.host.dataset.view) this.host.dataset.view = view;
    return pans || effects.isBusy || scene.clockRuns;
  }

  private drawOverGround(scene: Scene, isCrowd: boolean): void {
    const { camera, art, effects } = this;
    const pen = penOf(this.canvas);
    pen.clearRect(0, 0, camera.width, camera.height);
    drawMarks(pen, scene, camera);
    if (!isCrowd) this.objects.drawSingly(pen, scene, this.tick, camera, art);
    const placed = scene.figures
      .map((figure) => ({ figure, box: boxOf(figure, effects.placeOf(figure.entity), camera) }))
      .filter(({ box }) => box.left < camera.width && box.top < camera.height && box.left > -box.width && box.top > -box.height);
    for (const { figure, box } of placed) drawFigure(pen, figure, box, art, camera);
    if (scene.cursor) drawCursor(pen, scene.cursor, camera);
    for (const { figure, box } of placed) drawBadges(pen, figure, box, camera);
    // Neighbours take turns above and below, so that their labels do not meet.
    const foreseen = placed.filter(({ figure }) => figure.outlook?.text && !effects.speaksOf(figure.entity));
    foreseen.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
    foreseen.forEach(({ figure, box }, place) => drawOutlook(pen, figure, box, place % 2 === 1, camera));
    effects.draw(pen, camera);
  }
}
