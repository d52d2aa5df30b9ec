// The events that are worth an animation.
import { type Cell, type Entity, type Events, findEntity, type GameEvent, type State } from "fray-client";
import { capitalised, titleOr, type Tone } from "fray-client/words";
import { cellsHitAt, cellsHitTowards } from "./areas";
import { cellOf, closestCell, plus } from "./geometry";

export const cueMs = 1100;

export interface Cue {
  kind: "attack" | "skill" | "hurt" | "healed" | "death" | "remark";
  id: number;
  from: Cell;
  to: Cell;
  cells: Cell[];
  text: string;
  tone: Tone;
  isCritical: boolean;
  time: number;
  /** Texts that come together over one actor stand above each other. */
  row: number;
}

type Parts = Partial<Cue> & Pick<Cue, "kind">;

const remark = (text: string, tone: Tone = "notice"): Parts => ({ kind: "remark", text, tone });

/** `state` is as it was before the event. */
export function cueFor(state: State, event: GameEvent, time: number): Cue | undefined {
  const actor = "id" in event ? findEntity(state, event.id) : undefined;
  const parts = actor?.type === "actor" ? partsOf(state, actor, event) : undefined;
  if (!actor || !parts) return undefined;
  const middle = plus(cellOf(actor), [(actor.size[0] - 1) / 2, (actor.size[1] - 1) / 2]);
  return { id: actor.id, from: middle, to: middle, cells: [], text: "", tone: "notice", isCritical: false, time, row: 0, ...parts };
}

function partsOf(state: State, actor: Entity, event: GameEvent): Parts | undefined {
  switch (event.event) {
    case "attacked": {
      const target = findEntity(state, event.target);
      return target && { kind: "attack", to: closestCell(target, cellOf(actor)) };
    }
    case "cast":
      // Guns that are held would flash all the time, and their shots show them.
      if (state.tick_rate || (actor.skills?.[event.slot]?.timing ?? "at_once") !== "at_once") return undefined;
      return takingEffect(state, actor, event);
    case "fired":
      return takingEffect(state, actor, event);
    case "used":
    case "deployed":
      return { kind: "skill" };
    case "hp":
      return changeOfHp(event);
    case "died":
      return { kind: "death", tone: "plain" };
    case "missed":
      return remark("miss", "plain");
    case "interrupted":
      return remark("interrupted");
    case "choice_dropped":
      return actor.alive ? remark("cannot act") : undefined;
    case "status_added":
      return remark(capitalised(titleOr(event.title, event.status)));
    case "level_up":
      return remark(`Level ${event.level}`, "good");
    default:
      return undefined;
  }
}

function takingEffect(state: State, caster: Entity, use: Events["cast" | "fired"]): Parts {
  const target = findEntity(state, use.target);
  const to = use.at ?? cellOf(target ?? caster);
  const area = (caster.skills?.[use.slot] ?? caster.windups?.find((windup) => windup.slot === use.slot))?.area;
  if (!area || state.map.length === 0) return { kind: "skill", to };
  const cells = use.dir ? cellsHitTowards(state, caster, area, use.dir, area.size) : cellsHitAt(state, caster, area, to);
  return { kind: "skill", to, cells };
}

function changeOfHp({ effect, applied, absorbed, blocked, critical = false }: Events["hp"]): Parts | undefined {
  if (blocked || (applied === 0 && absorbed)) return remark("blocked", "plain");
  if (effect === "damage" || effect === "drain") {
    return { kind: "hurt", text: `−${applied}${critical ? "!" : ""}`, tone: "bad", isCritical: critical };
  }
  return effect === "max_hp" || applied === 0 ? undefined : { kind: "healed", text: `+${applied}`, tone: "good" };
}
