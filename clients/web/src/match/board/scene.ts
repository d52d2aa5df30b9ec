import type { Cell, Entity, Floor, State } from "fray-client";
import type { Outlook } from "../forecast";
import type { Side } from "../looks";

export type Mark = "threat" | "foeReach" | "reach" | "range" | "area" | "windup" | "danger" | "prey" | "destination" | "ping";

export interface Figure {
  entity: Entity;
  side: Side;
  isSelected: boolean;
  /** Under phases and simultaneous turns. */
  progress: "due" | "done" | undefined;
  outlook: Outlook | undefined;
}

/** All that the board draws, worked out after each change and not for each frame. */
export interface Scene {
  state: State;
  floor: Floor;
  /** What the camera keeps in view. */
  focus: Cell;
  /** Actors and items on this floor, from back to front. Objects come straight from the state. */
  figures: Figure[];
  marks: Partial<Record<Mark, Cell[]>>;
  path: Cell[];
  cursor: Cell | undefined;
  /** Whether objects fly on between updates. */
  clockRuns: boolean;
}
