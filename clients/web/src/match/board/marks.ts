// What is drawn on cells. Each mark has a shape of its own, and not only a colour.
import type { Cell } from "fray-client";
import type { Camera } from "./camera";
import type { Mark, Scene } from "./scene";

type Pen = CanvasRenderingContext2D;
/** Adds to the path, in a cell that is one unit wide. */
type Shape = (pen: Pen, x: number, y: number) => void;

function strokes(...lines: [number, number, number, number][]): Shape {
  return (pen, x, y) => {
    for (const [x1, y1, x2, y2] of lines) {
      pen.moveTo(x + x1, y + y1);
      pen.lineTo(x + x2, y + y2);
    }
  };
}

function ring(radius: number): Shape {
  return (pen, x, y) => {
    pen.moveTo(x + 0.5 + radius, y + 0.5);
    pen.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  };
}

const box: Shape = (pen, x, y) => { pen.rect(x + 0.08, y + 0.08, 0.84, 0.84); };
const exclamation = strokes([0.5, 0.22, 0.5, 0.56], [0.5, 0.74, 0.5, 0.76]);
const corners = strokes(
  [0, 0, 0.25, 0], [0, 0, 0, 0.25], [1, 0, 0.75, 0], [1, 0, 1, 0.25],
  [0, 1, 0.25, 1], [0, 1, 0, 0.75], [1, 1, 0.75, 1], [1, 1, 1, 0.75],
);

// From back to front.
const styles: [Mark, { fill?: string; line: string; width: number; shape: Shape }][] = [
  ["reach", { fill: "#3c82ff66", line: "#b5d4ffb0", width: 0.03, shape: box }],
  ["threat", { fill: "#e0303040", line: "#ff6a5ab0", width: 0.035, shape: strokes([0, 0.5, 0.5, 0], [0, 1, 1, 0], [0.5, 1, 1, 0.5]) }],
  ["foeReach", { fill: "#b0205060", line: "#ffb0b0", width: 0.03, shape: box }],
  ["range", { fill: "#ffe08a26", line: "#ffe08a", width: 0.07, shape: ring(0.035) }],
  ["area", { fill: "#ff963266", line: "#ffc27a", width: 0.05, shape: box }],
  ["windup", { fill: "#50c8ff40", line: "#a5e3ff", width: 0.07, shape: strokes([0.3, 0.6, 0.5, 0.38], [0.5, 0.38, 0.7, 0.6]) }],
  ["danger", { fill: "#ff28286a", line: "#ffe2dc", width: 0.11, shape: exclamation }],
  ["prey", { fill: "#ff3c3c70", line: "#ffffff", width: 0.05, shape: ring(0.47) }],
  ["destination", { line: "#ffd75f", width: 0.09, shape: strokes([0.3, 0.3, 0.7, 0.7], [0.7, 0.3, 0.3, 0.7]) }],
  ["ping", { fill: "#5fffd750", line: "#5fffd7", width: 0.1, shape: ring(0.8) }],
];

function inCells(pen: Pen, camera: Camera, draw: () => void): void {
  pen.save();
  pen.setTransform(camera.cell, 0, 0, camera.cell, camera.x, camera.y);
  pen.lineCap = pen.lineJoin = "round";
  draw();
  pen.restore();
}

/** A dark edge keeps a line readable on any terrain. */
function strokeWithEdge(pen: Pen, color: string, width: number): void {
  pen.strokeStyle = "#000000a0";
  pen.lineWidth = width + 0.07;
  pen.stroke();
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

export function drawMarks(pen: Pen, scene: Scene, camera: Camera): void {
  inCells(pen, camera, () => {
    for (const [mark, { fill, line, width, shape }] of styles) {
      const cells = scene.marks[mark] ?? [];
      if (cells.length === 0) continue;
      pen.beginPath();
      for (const [x, y] of cells) pen.rect(x, y, 1, 1);
      pen.fillStyle = fill ?? "transparent";
      pen.fill();
      pen.beginPath();
      for (const [x, y] of cells) shape(pen, x, y);
      pen.strokeStyle = line;
      pen.lineWidth = width;
      pen.stroke();
    }
    const end = scene.path.at(-1);
    if (!end) return;
    pen.beginPath();
    for (const [x, y] of scene.path) pen.lineTo(x + 0.5, y + 0.5);
    ring(0.08)(pen, ...end);
    strokeWithEdge(pen, "#fff3c4", 0.11);
  });
}

export function drawCursor(pen: Pen, cursor: Cell, camera: Camera): void {
  inCells(pen, camera, () => {
    pen.beginPath();
    corners(pen, ...cursor);
    strokeWithEdge(pen, "#ffffff", 0.07);
  });
}
