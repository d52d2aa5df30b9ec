import { type Cell, runsHave } from "fray-client";
import { asSentence, capitalised, descriptionOf, type Sentence } from "fray-client/words";
import { cellsOfWindups } from "../areas";
import { ordersOf } from "../commands";
import { forecastOf } from "../forecast";
import { same } from "../geometry";
import { isByTouch } from "../hooks";
import type { Play } from "../play";
import { actorText, cellText, isBare, joined, listText, nameOf, orderText } from "../words";

/** Says what the aim would do, why it is not allowed, or what is pointed at. */
export function Guidance({ play }: { play: Play }) {
  return (
    <div id="match-guidance" class="match-guidance match-scroll" role="status" aria-label="Guidance" tabIndex={0}>
      {linesOf(play).map(({ text, tone }, place) => <p key={place} class={`tone-${tone}`}>{text}</p>)}
    </div>
  );
}

function linesOf(play: Play): Sentence[] {
  const { view, shownAim, shownAction, pointed } = play;
  const plain = (text: string): Sentence => ({ text, tone: "plain" });
  const refusal = play.notice || asSentence(shownAim?.refusal ?? "");
  const preview = shownAction && play.previews.of(shownAction);
  const lines: Sentence[] = refusal ? [{ text: `✕ ${refusal}`, tone: "bad" }] : preview ? forecastOf(view, preview) : [];
  if (play.isHeldUp && view.seat !== undefined) return [plain("Watch what the others do.")];
  if (play.isPinging) return [plain("Choose a cell to point out to your team.")];
  if (shownAim) {
    const { ability, kind } = shownAim.thing;
    if (shownAim.target?.reserve && !refusal && play.chosen) return [{ text: actorText(view, shownAim.target), tone: "notice" }];
    if (kind === "attack") return lines.length > 0 ? lines : [plain("Choose whom to attack.")];
    return [...lines, plain(`${capitalised(ability.title)}: ${descriptionOf(ability, view.hasMap, kind === "card")}`)];
  }
  const orders = ordersOf(view).map((order) => orderText(view, order));
  if (orders.length > 0) lines.push({ text: `${view.isSimultaneous ? "Sealed" : "Orders"}: ${joined(orders)}.`, tone: "notice" });
  if (shownAction?.kind === "march" && !refusal) lines.push({ text: `${isByTouch() ? "Tap again to march" : "March"} here.`, tone: "notice" });
  if (pointed?.cell) lines.push(...warningsAt(play, pointed.cell).map((text): Sentence => ({ text, tone: "bad" })));
  const there = view.entity(pointed?.id);
  if (there && there !== play.actor) lines.push(plain(actorText(view, there)));
  else if (lines.length === 0 && (!pointed?.cell || there)) lines.push(plain(hintOf(play)));
  if (pointed?.cell && (lines.length === 0 || !isBare(view, pointed.cell))) lines.push(plain(cellText(view, pointed.cell)));
  return lines;
}

/** The board's marks of danger, in words. */
function warningsAt({ view, previews, shownAction, showsThreats }: Play, cell: Cell): string[] {
  const asks = shownAction?.kind === "march" || (showsThreats && !view.actorAt(cell)?.alive);
  const foes = asks ? (previews.latest("threats")?.threats ?? []).filter(({ cells }) => runsHave(cells, cell)).length : 0;
  const casters = view.actors.filter((caster) => cellsOfWindups(view.state, caster).some((hit) => same(hit, cell)));
  return [
    ...(foes > 0 ? [`${foes} ${foes === 1 ? "enemy" : "enemies"} could strike here.`] : []),
    ...(casters.length > 0 ? [`${listText(casters.map((caster) => nameOf(view, caster)))} will strike here.`] : []),
  ];
}

function hintOf({ view, actor, marches }: Play): string {
  if (!view.isRunning || view.seat === undefined) return view.hasMap ? "Choose a fighter to follow it, or drag the map." : "Choose a fighter to read about it.";
  if (view.hasStandIn(view.seat)) return "Any command takes your seat back.";
  if (view.mustAnswerFor) return "You must choose before the battle goes on.";
  if (view.state.awaits_continue) return "The battle waits for a continue. You can also resign, from the menu.";
  if (!actor) return "You can watch the others, and a friend may yet revive you.";
  if (view.inRealTime) return "Steer with the arrows or the stick, and hold skills to use them.";
  if (!view.isMyTurn) return view.hasRounds ? "" : "What you choose now is kept for your turn.";
  if (view.isDone(actor)) return `${nameOf(view, actor)} has acted. Choose someone else.`;
  if (marches) return `${nameOf(view, actor)}: choose ${view.isListed(actor, { kind: "march" }) ? "a marked cell, " : ""}an enemy or a skill.`;
  if (view.isSimultaneous) return "Choose in secret. You can withdraw until everyone has chosen.";
  return view.hasMap ? "Choose a cell to go there, or an enemy to attack it." : "Choose what to do, and then a target.";
}
