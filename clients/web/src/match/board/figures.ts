// Actors and items, with their bars and badges.
import type { Cell } from "fray-client";
import { clamp } from "../geometry";
import { lookOf, sideColors, toneColors } from "../looks";
import type { Art } from "./art";
import type { Camera } from "./camera";
import type { Figure } from "./scene";

type Pen = CanvasRenderingContext2D;

const haloPixels = 18;

const fontOf = (size: number): string => `800 ${Math.round(size)}px system-ui, sans-serif`;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function boxOf({ entity }: Figure, at: Cell, camera: Camera): Box {
  return { left: camera.left(at[0]), top: camera.top(at[1]), width: entity.size[0] * camera.cell, height: entity.size[1] * camera.cell };
}

export function drawFigure(pen: Pen, figure: Figure, box: Box, art: Art, camera: Camera): void {
  const { entity, side } = figure;
  const look = lookOf(entity, side);
  if (figure.isSelected) drawHalo(pen, box, Math.max(Math.max(box.width, box.height) * 0.58, haloPixels * camera.density));
  if (entity.alive) drawBase(pen, figure, box, art.hasSprite(look));
  pen.globalAlpha = entity.type === "actor" && !entity.alive ? 0.6 : 1;
  pen.drawImage(art.picture(look, box.width, box.height, figure.progress === "done"), box.left, box.top, box.width, box.height);
  pen.globalAlpha = 1;
}

/** One's own actor would be lost in a crowd. */
function drawHalo(pen: Pen, { left, top, width, height }: Box, radius: number): void {
  pen.beginPath();
  pen.arc(left + width / 2, top + height / 2, radius, 0, 2 * Math.PI);
  pen.fillStyle = `${sideColors.mine}30`;
  pen.fill();
  pen.strokeStyle = sideColors.mine;
  pen.lineWidth = Math.min(radius / 12, 4);
  pen.stroke();
}

/** Friends stand on a round base, and enemies on a pointed one. */
function drawBase(pen: Pen, { side }: Figure, { left, top, width, height }: Box, hasSprite: boolean): void {
  const [x, y] = [left + width / 2, top + height * (hasSprite ? 0.82 : 0.5)];
  const [across, down] = [width * 0.47, height * (hasSprite ? 0.2 : 0.47)];
  pen.beginPath();
  if (side === "foe") {
    pen.moveTo(x - across * 1.1, y);
    pen.lineTo(x, y - down * 1.2);
    pen.lineTo(x + across * 1.1, y);
    pen.lineTo(x, y + down * 1.2);
    pen.closePath();
  } else {
    pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  }
  pen.fillStyle = hasSprite ? `${sideColors[side]}60` : "#10131ce0";
  pen.fill();
  pen.strokeStyle = sideColors[side];
  pen.lineWidth = Math.max(Math.min(width, 96) / 20, 1);
  pen.stroke();
}

/** These go over all figures. */
export function drawBadges(pen: Pen, figure: Figure, box: Box, camera: Camera): void {
  const { entity, progress, outlook } = figure;
  if (!entity.alive) return;
  const size = Math.max(camera.cell * 0.32, 10 * camera.density);
  const hp = entity.hp ?? 0;
  if (hp < (entity.max_hp ?? 0) || outlook) drawBar(pen, figure, box, camera);
  if (progress) {
    const [sign, color] = progress === "due" ? ["●", sideColors.mine] : ["✓", "#ffffff"];
    drawLabel(pen, sign, box.left + box.width - size / 2, box.top + size / 2, size, color);
  }
  const statuses = (entity.statuses ?? []).filter((status) => !status.trait);
  const signs = [entity.windups?.length && "!", statuses.some((status) => status.harmful) && "▼", statuses.some((status) => !status.harmful) && "▲"];
  signs.filter((sign) => typeof sign === "string").forEach((sign, place) => {
    drawLabel(pen, sign, box.left + size / 2, box.top + size * (place + 0.5), size, sign === "▲" ? toneColors.good : toneColors.bad);
  });
}

/** What the aim would do. */
export function drawOutlook(pen: Pen, { outlook }: Figure, box: Box, isBelow: boolean, camera: Camera): void {
  if (!outlook?.text) return;
  const size = 13 * camera.density;
  pen.font = fontOf(size);
  const [width, height] = [pen.measureText(outlook.text).width + size * 0.7, size * 1.4];
  const x = clamp(box.left + box.width / 2, width / 2, camera.width - width / 2);
  const y = clamp(isBelow ? box.top + box.height + height * 0.6 : box.top - height * 0.55, height / 2, camera.height - height / 2);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, size / 3);
  pen.fillStyle = "#0b0d14";
  pen.fill();
  drawLabel(pen, outlook.text, x, y, size, toneColors[outlook.tone]);
}

function drawBar(pen: Pen, { entity, side, outlook }: Figure, box: Box, camera: Camera): void {
  const edge = Math.round(camera.density);
  const height = Math.max(Math.round(camera.cell / 11), 2 * edge);
  const [left, top, width] = [box.left + 2 * edge, box.top + box.height - height, box.width - 4 * edge];
  const fill = (hp: number, color: string) => {
    pen.fillStyle = color;
    pen.fillRect(left, top, Math.ceil(width * clamp(hp / (entity.max_hp ?? 1), 0, 1)), height);
  };
  pen.fillStyle = "#0b0d14";
  pen.fillRect(left - edge, top - edge, width + 2 * edge, height + 2 * edge);
  const hp = entity.hp ?? 0;
  fill(Math.max(hp, outlook?.most ?? 0), "#ffffff");
  fill(Math.min(hp, outlook?.least ?? hp), side === "foe" ? sideColors.foe : "#5fd07a");
}

/** Outlined text around a point, kept on the canvas. */
export function drawLabel(pen: Pen, text: string, x: number, y: number, size: number, color: string): void {
  pen.font = fontOf(size);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  const isInside = x > 0 && x < pen.canvas.width && y > -2 * size;
  const half = pen.measureText(text).width / 2 + 2;
  const [left, top] = isInside ? [clamp(x, half, pen.canvas.width - half), Math.max(y, size / 2)] : [x, y];
  pen.lineWidth = size / 4;
  pen.strokeStyle = "#0b0d14";
  pen.strokeText(text, left, top);
  pen.fillStyle = color;
  pen.fillText(text, left, top);
}
