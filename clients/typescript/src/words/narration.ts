import type { GameEvent } from "../generated/wire.js";
import type { MatchModel } from "../model.js";
import { capitalised, withArticle, type Sentence } from "./english.js";
import { functions } from "./functions.js";
import { seatName } from "./labels.js";
import { sentenceFor } from "./template.js";

/** Call it from an `event` listener: `match` must be as it stood before the event. Not every event is worth a line. */
export function narrate(match: MatchModel, event: GameEvent): Sentence | undefined {
  return sentenceFor(event.event, { event, call: (name, value) => functions[name]?.({ match, event, value }) });
}

/** "Your turn", "Aki's turn", "Waiting for players". */
export function turnText(match: MatchModel): string {
  const { status, mode, awaits_continue, turn } = match.state;
  if (status === "waiting") return "Waiting for players";
  if (status === "finished") return "Match over";
  if (match.paused) return "Paused";
  if (awaits_continue) return "Waiting for a continue";
  if (match.inRealTime) return "Real time";
  if (!turn) return "Time passes";
  if (match.isMyTurn) return "Your turn";
  if (mode === "simultaneous") return match.seat === undefined ? "The players choose" : "Waiting for the other side";
  const actor = match.entity(turn.actor);
  if (actor && !match.playerAt(actor.seat) && !match.isInParty(actor)) {
    return `${capitalised(withArticle(actor.title, actor.kind))}'s turn`;
  }
  return `${seatName(match, turn.seat)}'s turn`;
}

/** Of a finished match: "Team blue wins." */
export function outcome(match: MatchModel): Sentence {
  const { winner = null, reason = "ended" } = match.state;
  return narrate(match, { event: "finished", winner, reason }) ?? { text: "", tone: "plain" };
}

/** Of a finished match: "Victory", "Defeat", "Draw". */
export function verdict(match: MatchModel): Sentence {
  const { tone } = outcome(match);
  if (tone !== "notice") return { text: tone === "good" ? "Victory" : "Defeat", tone };
  const isDraw = match.state.reason === "stalemate" || match.state.reason === "turn_limit";
  return { text: isDraw ? "Draw" : "The battle is over", tone };
}
