// The keys are those of the other clients, but for Tab, which a browser needs for its focus.
import type { Direction } from "fray-client";
import { commandsOf, ordersOf, run } from "./commands";
import { hasDiagonals, offsetOf } from "./geometry";
import type { Play } from "./play";
import { choose, confirm, giveUp, next, steer, use } from "./pointing";
import { attack, thingsOf } from "./things";

const longestTapMs = 2000;
const replayBarKeys = [" ", "ArrowLeft", "ArrowRight"];

const directions: Record<string, Direction | undefined> = {
  ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w", Home: "nw", PageUp: "ne", End: "sw", PageDown: "se",
  k: "n", l: "e", j: "s", h: "w", y: "nw", u: "ne", b: "sw", n: "se",
  Numpad8: "n", Numpad6: "e", Numpad2: "s", Numpad4: "w", Numpad7: "nw", Numpad9: "ne", Numpad1: "sw", Numpad3: "se",
};

/** From one of the actor's turns to the next, which is how long a tap must last in real time. */
export function tapMs({ actor, view }: Play): number {
  const ticks = Math.ceil(1000 / Math.max(actor?.speed ?? 1, 1));
  return Math.min((ticks * 1000) / (view.state.tick_rate ?? 1), longestTapMs);
}

/** Returns whether the key meant anything. */
export function press(play: Play, event: KeyboardEvent): boolean {
  const { view, actor } = play;
  if (play.match.playback && replayBarKeys.includes(event.key)) return false;
  const key = event.code === "Numpad5" ? "Clear" : event.key;
  const dir = directions[event.code] ?? directions[key];
  const thing = dir ? undefined : actor && thingsOf(actor).find((own) => own.key === key);
  if (view.inRealTime && actor && (dir || thing?.kind === "skill")) {
    if (!event.repeat) play.held.down(event.code, dir ? { heading: offsetOf(dir) } : { slot: thing?.action.slot }, tapMs(play));
    return true;
  }
  if (key === "?" || key === ":") {
    play.show("commands");
    return true;
  }
  if (dir && view.hasMap && (play.chosen ?? (play.marches || play.isLooking || !actor))) {
    steer(play, dir);
    play.changed();
    return true;
  }
  // A key that is held must not run ahead of what the player has seen.
  const isAhead = event.repeat && (!dir || play.match.pendingCommands > 0 || ordersOf(view).length > 0);
  const handler = dir ? () => go(play, dir) : thing ? () => use(play, thing) : handlerOf(play, key);
  const command = commandsOf(play).find(({ keys }) => keys.includes(key));
  if (handler && !isAhead) play.input(handler);
  else if (command && !isAhead) run(play, command);
  return handler !== undefined || command !== undefined;
}

function go(play: Play, dir: Direction): void {
  const [x, y] = offsetOf(dir);
  if (play.chosen || !play.view.hasMap) next(play, x + y < 0 ? -1 : 1);
  else if (x !== 0 && y !== 0 && !hasDiagonals(play.view.state)) play.notice = "This battle has no diagonals.";
  else play.act({ kind: "move", dir });
}

function handlerOf(play: Play, key: string): (() => void) | undefined {
  const { view, chosen, pointed } = play;
  if (key === "[" || key === "]") return () => next(play, key === "]" ? 1 : -1);
  if (key === "Escape" && (chosen ?? (play.isLooking || play.isPinging))) return () => giveUp(play);
  if (chosen && ["Enter", " ", "."].includes(key)) return () => confirm(play);
  if (key !== "Enter" || view.hasStandIn(view.seat ?? -1)) return undefined;
  return () => {
    if (view.mustAnswerFor) play.dialog = "prompt";
    else if (pointed && (play.marches || play.isLooking || play.isPinging)) choose(play, pointed, false);
    else if (!view.hasMap && play.actor && view.isListed(play.actor, attack.action)) use(play, attack);
  };
}
