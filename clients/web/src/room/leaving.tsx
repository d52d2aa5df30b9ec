import type { Match } from "fray-client";
import { timeText } from "fray-client/words";
import type { App } from "../app/app";

/** What becomes of the player's seat if they go elsewhere now. */
export function LeavingNote({ app, match }: { app: App; match: Match }) {
  const { code, seat, state } = match;
  if (seat === undefined || state.status !== "running" || match.controlOf(seat) !== "player") return null;
  const own = match.clockOf(seat);
  const hasClock = state.controls.some((_, each) => match.clockOf(each));
  const isTimed = hasClock || app.own.matches.some((info) => info.match === code && info.deadline);
  const limit = own ? `: you have ${timeText(own.turn_ms + own.bank_ms)} for this turn` : "";
  if (isTimed) return <p class="dim small">It is safe to leave. Nobody plays for you unless your time runs out{limit}.</p>;
  if (match.players.length < 2) return null;
  return <p class="dim small">If you leave a match that has no turn timer, a bot plays for you until you are back.</p>;
}
