// Every command but moving and using things. The bar, the full list and the keys all come from here.
import { type Action, type Entity, isHand } from "fray-client";
import { capitalised } from "fray-client/words";
import { cellOf, findTile, floorAround, tileAt } from "./geometry";
import { isOnStairs, isOverItem } from "./intent";
import type { Play } from "./play";
import { next, ping, use } from "./pointing";
import { attack, canCancel, type Thing } from "./things";
import type { View } from "./view";
import { joined, nameOf, orderText } from "./words";

export interface Command {
  label: string;
  /** The first is shown. */
  keys: string[];
  run: (byTouch: boolean) => void;
  /** The bar has room for the first few of those that are worth it now. */
  isInBar?: boolean;
  /** A wide screen shows the same all the time. */
  isInSidePanel?: boolean;
  isPrimary?: boolean;
  isPressed?: boolean;
  /** It changes only what is shown, so it need not wait for a round to play out. */
  isIdle?: boolean;
  thing?: Thing;
}

// A server may list further kinds, which are sent back as they are.
const knownKinds = new Set([
  "move", "wait", "cast", "cancel", "use", "attack", "pick_up", "drop", "stairs", "choose", "end_turn", "put", "give", "march",
]);

export function commandsOf(play: Play): Command[] {
  const { actor } = play;
  return [...pressing(play), ...(actor ? [...turnCommands(play, actor), ...travelCommands(play, actor)] : []), ...viewCommands(play)];
}

/** The casts of the viewer's seat that can be taken back, the latest last. */
export function castsOf(play: Play): { actor: Entity; slot: number }[] {
  const { view, feed } = play;
  const casts = view.mine.flatMap((actor) => (actor.skills ?? []).map((_, slot) => ({ actor, slot })));
  const order = ({ actor, slot }: (typeof casts)[number]) => feed.casts.findIndex((cast) => cast.id === actor.id && cast.slot === slot);
  return casts.filter(({ actor, slot }) => canCancel(view, actor, slot)).sort((a, b) => order(a) - order(b));
}

export function ordersOf(view: View): Action[] {
  const { queue = [], errands = [], choices = [] } = view.myOrders ?? {};
  return [...errands, ...queue, ...choices];
}

function only(...commands: (Command | false | undefined)[]): Command[] {
  return commands.filter((command) => command !== false && command !== undefined);
}

function pressing(play: Play): Command[] {
  const { view, match, prompted } = play;
  const late = [...view.state.controls.keys()].filter((seat) => match.canHurry(seat));
  const title = prompted?.prompts?.[0]?.title;
  const urgent = { isInBar: true, isPrimary: true };
  return only(
    view.isRunning && view.hasStandIn(view.seat ?? -1) &&
      { label: "Take my seat back", keys: ["Enter"], ...urgent, run: () => play.attempt(play.client.join(match.code)) },
    title !== undefined && { label: capitalised(title), keys: ["o"], ...urgent, run: () => play.show("prompt") },
    !play.isHeldUp && ordersOf(view).length > 0 &&
      { label: view.isSimultaneous ? "Withdraw" : "Stop", keys: ["Backspace"], isInBar: true, run: () => play.send({ kind: "withdraw" }) },
    late.length > 0 && { label: "Hurry", keys: ["!"], isInBar: true, run: () => play.attempt(Promise.all(late.map((seat) => match.hurry(seat)))) },
  );
}

function turnCommands(play: Play, actor: Entity): Command[] {
  const { view } = play;
  const isOpen = !view.inRealTime && (view.isMyTurn || !view.hasRounds) && !view.mustAnswerFor;
  const due = view.mine.filter((own) => view.isDue(own.id));
  const isParty = view.mine.filter((own) => own.alive && !own.reserve).length > 1;
  const latest = castsOf(play).at(-1);
  // With a hand of cards, waiting is how a turn is usually ended.
  const waiting = !isParty && actor.zones?.some(isHand) ? { label: "End turn", isPrimary: true } : { label: "Wait" };
  const endTurn = () => {
    if (view.inPhases && due.length > 1) play.dialog = "endPhase";
    else play.send({ kind: "end_turn" });
  };
  return only(
    isOpen && { label: "Attack", keys: ["f"], thing: attack, isInBar: view.isListed(actor, attack.action), run: (byTouch) => use(play, attack, byTouch) },
    view.isListed(actor, { kind: "cancel" }) &&
      { label: "Undo move", keys: ["Backspace", "Escape"], isInBar: true, run: () => play.act({ kind: "cancel" }) },
    view.hasMap && !view.inRealTime &&
      { label: "Pick up", keys: ["g", ","], isInBar: isOverItem(view, actor), run: () => play.act({ kind: "pick_up" }) },
    isOnStairs(view, actor) &&
      { label: "Take stairs", keys: [tileAt(view.state, cellOf(actor))], isInBar: true, run: () => play.act({ kind: "stairs" }) },
    isOpen && play.canWait && { ...waiting, keys: [".", " ", "Clear"], isInBar: true, run: () => play.act({ kind: "wait" }) },
    isOpen && (isParty || !play.canWait) &&
      { label: "End turn", keys: play.canWait ? ["e"] : ["e", ".", " "], isInBar: true, isPrimary: true, run: endTurn },
    isOpen && isParty && { label: "Next", keys: ["]"], isInBar: view.hasMap, run: () => next(play, 1) },
    latest && {
      label: `Cancel ${latest.actor.skills?.[latest.slot]?.title ?? ""}`,
      keys: ["c"],
      run: () => play.send(view.doneBy(latest.actor, { kind: "cancel", slot: latest.slot })),
    },
    ...view.state.legal
      .filter((action) => !knownKinds.has(action.kind) && !action.cells)
      .map((action) => ({ label: orderText(view, action), keys: [], run: () => play.send(action) })),
  );
}

function travelCommands(play: Play, actor: Entity): Command[] {
  const { view } = play;
  if (!view.hasMap || view.hasRounds || play.marches) return [];
  const floor = floorAround(view.state, cellOf(actor));
  const stairs = (tile: string, label: string): Command | undefined => {
    const at = tileAt(view.state, cellOf(actor)) === tile ? undefined : findTile(view.state, floor, tile);
    return at && { label, keys: [tile], run: () => play.act({ kind: "travel", at }) };
  };
  // A second order would wait behind the first, and walk on past whatever that one halts for.
  const explore = () => {
    if (!ordersOf(view).some((order) => order.kind === "explore")) play.act({ kind: "explore" });
  };
  const leaders = view.actors.filter((other) => other.alive && other.seat !== undefined && view.sideOf(other) === "friend");
  return only(
    view.state.fog && { label: "Explore", keys: ["w"], isInBar: true, run: explore },
    !view.inRealTime && { label: "Rest", keys: ["r"], run: () => play.act({ kind: "rest" }) },
    stairs(">", "Go to the stairs down"),
    stairs("<", "Go to the stairs up"),
    ...leaders.map((leader, place) => ({
      label: `Follow ${nameOf(view, leader)}`,
      keys: place === 0 ? ["F"] : [],
      run: () => play.act({ kind: "follow", target: leader.id }),
    })),
  );
}

function viewCommands(play: Play): Command[] {
  const { view, actor, subject } = play;
  const isOnMap = view.hasMap && view.seat !== undefined && view.isRunning;
  const hasBelongings = Boolean(actor?.items?.length) || (actor?.zones ?? []).some((zone) => zone.manual);
  const described = view.entity(play.pointed?.id) ?? subject;
  const hasFriends = view.actors.some((other) => other.seat !== undefined && view.sideOf(other) === "friend");
  const lastPing = play.pings.at(-1);
  const look = () => {
    play.isLooking = !play.isLooking;
    play.pointed = subject && { cell: cellOf(subject), id: subject.id };
  };
  const point = (byTouch: boolean) => {
    if (byTouch || !play.pointed) play.isPinging = true;
    else ping(play, play.pointed);
  };
  const commands = only(
    lastPing && { label: "See ping", keys: ["v"], isInBar: true, run: () => (play.lookingAt = { cell: lastPing.at }) },
    isOnMap && !view.inRealTime &&
      { label: "Threats", keys: ["E"], isInBar: play.marches, isPressed: play.showsThreats, run: () => (play.showsThreats = !play.showsThreats) },
    actor && { label: "Bag", keys: ["i"], isInBar: hasBelongings, run: () => play.show("bag") },
    isOnMap && { label: "Ping", keys: ["P"], isInBar: hasFriends && !view.inRealTime, run: point },
    described && { label: joined(["About", nameOf(view, described)], " "), keys: ["z", "D"], run: () => play.show({ sheetOf: described.id }) },
    isOnMap && !play.marches && !view.inRealTime && { label: "Look with a cursor", keys: ["x"], run: look },
    { label: "Log", keys: ["m", "W"], isInBar: !view.inRealTime, isInSidePanel: true, run: () => play.show("details") },
  );
  return commands.map((command) => ({ ...command, isIdle: true }));
}

export function run(play: Play, command: Command, byTouch = false): void {
  if (command.isIdle) {
    command.run(byTouch);
    play.changed();
  } else {
    play.input(() => command.run(byTouch));
  }
}
