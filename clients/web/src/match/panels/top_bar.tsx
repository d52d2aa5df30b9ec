import { capitalised, outcome, seatName, type Sentence, timeText, turnText, variableLabel } from "fray-client/words";
import type { ComponentChildren } from "preact";
import { cellOf, floorNumber } from "../geometry";
import type { Play } from "../play";
import { joined, listText, phaseTitle } from "../words";

const urgentMs = 10_000;

export function TopBar({ play, menu }: { play: Play; menu: ComponentChildren }) {
  const { text, tone } = headline(play);
  return (
    <div class="match-top">
      <div class="match-heading">
        <p class={`match-turn tone-${tone}`} role="status">{text}</p>
        <p class="match-facts">{facts(play)}</p>
      </div>
      {countdowns(play).map((countdown) => (
        <p key={countdown.label} role="timer" class={`match-clock ${countdown.isUrgent ? "tone-bad" : ""}`}>
          <span>{countdown.label}</span> <b>{countdown.time}</b>
        </p>
      ))}
      {menu}
    </div>
  );
}

function headline({ view, pacing }: Play): Sentence {
  const { state, seat } = view;
  if (state.status === "finished") return outcome(view);
  if (!view.isRunning || view.paused || state.awaits_continue) return { text: turnText(view), tone: "notice" };
  if (view.hasStandIn(seat ?? -1)) return { text: "A bot plays for you", tone: "notice" };
  if (view.mine.length > 0 && !view.mustAnswerFor && !view.hasRounds && view.mine.every((actor) => !actor.alive)) {
    return { text: "You have fallen", tone: "bad" };
  }
  if (view.inRealTime) return { text: capitalised(state.title), tone: "plain" };
  if (view.isMyTurn) return { text: state.mode === "loose" && !view.fightOf(seat) ? "Move freely" : "Your turn", tone: "good" };
  if (pacing.isResolving) return { text: "The round plays out", tone: "notice" };
  if (view.inPhases && state.phase && state.phase !== state.team) return phaseTitle(state, state.phase);
  if (pacing.behind && !state.turn && !view.hasRounds) return { text: "Others act", tone: "notice" };
  const awaited = state.mode ? view.awaitedSeats.map((each) => seatName(view, each)) : [];
  return { text: awaited.length > 0 ? `Waiting for ${listText(awaited)}` : turnText(view), tone: "plain" };
}

function facts({ view, subject, lookingAt }: Play): string {
  const { state } = view;
  const watched = view.entity(lookingAt?.id) ?? subject;
  const left = view.inPhases ? view.mine.filter((actor) => view.isDue(actor.id)).length : 0;
  const ticksLeft = Math.max((state.survive_ticks ?? 0) - state.tick, 0);
  return joined(
    [
      view.seat === undefined && "Watching",
      !view.inRealTime && !view.hasRounds && capitalised(state.title),
      state.round && `Round ${state.round}`,
      left && `${left} to act`,
      state.floors.length > 1 && watched && `Floor ${floorNumber(state, cellOf(watched)) + 1}`,
      state.wave && state.waves && `Wave ${state.wave}/${state.waves}`,
      ticksLeft && `Survive ${state.tick_rate ? timeText((ticksLeft * 1000) / state.tick_rate) : `${ticksLeft} ticks`}`,
      ...(state.variables ?? []).map(variableLabel),
    ],
    " · ",
  );
}

/** One's own clock or hurry, and else the first of those whom one waits for. */
function countdowns({ match, view }: Play): { label: string; time: string; isUrgent: boolean }[] {
  const seats = match.isMyTurn && match.seat !== undefined ? [match.seat] : view.awaitedSeats;
  const all = seats.flatMap((seat) => {
    const name = seat === match.seat ? "You" : seatName(match, seat);
    const [hurry, clock] = [match.hurryOf(seat), match.clockOf(seat)];
    if (hurry) return { label: `${name}: bot in`, time: timeText(hurry.left_ms), isUrgent: true };
    if (!clock) return [];
    const time = joined([timeText(clock.turn_ms), clock.bank_ms && timeText(clock.bank_ms)], " + ");
    return { label: name, time, isUrgent: clock.turn_ms + clock.bank_ms < urgentMs };
  });
  return all.slice(0, 1);
}
