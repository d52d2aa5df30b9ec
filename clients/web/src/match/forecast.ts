// Previews in words.
import type { Blow, Entity, Preview } from "fray-client";
import { capitalised, type Sentence, type Tone } from "fray-client/words";
import type { View } from "./view";
import { joined, nameOf, rangeText } from "./words";

/** What a previewed action would leave of an actor. */
export interface Outlook {
  least: number;
  most: number;
  text: string;
  tone: Tone;
}

const mostRecipientsTold = 6;

const harms = (blow: Blow): boolean => blow.effect === "damage" || blow.effect === "drain";
const blowsAt = (preview: Preview, actor: Entity): Blow[] => (preview.blows ?? []).filter((blow) => blow.target === actor.id);
const recipientIn = (preview: Preview, actor: Entity) => preview.recipients?.find((recipient) => recipient.id === actor.id);

function amountText({ effect, least, most }: Blow): string {
  const amount = rangeText(least, most);
  if (effect === "revive") return `revived with ${amount} HP`;
  return `${amount} ${effect === "heal" ? "healed" : effect === "drain" ? "drained" : "damage"}`;
}

function blowText(view: View, blow: Blow): string {
  const by = view.entity(blow.by);
  const cause = blow.source === "counter" ? "from a counter-blow" : by && !view.isMine(by) && `from ${nameOf(view, by)}`;
  const hit = blow.hit ?? 100;
  return joined([
    joined([!blow.certain && hit >= 100 && "perhaps", amountText(blow), cause], " "),
    hit < 100 && `${hit}% to hit`,
    blow.critical && `${blow.critical}% critical`,
  ]);
}

function fateText(preview: Preview, actor: Entity): string {
  const recipient = recipientIn(preview, actor);
  if (!recipient || !actor.alive || !actor.hp || recipient.least_hp > 0) return "";
  return recipient.most_hp > 0 ? "may kill" : "kills";
}

function toneFor(view: View, preview: Preview, actor: Entity): Tone {
  if (actor.team !== view.state.team) return "notice";
  return blowsAt(preview, actor).some(harms) ? "bad" : "good";
}

function lineFor(view: View, preview: Preview, actor: Entity): Sentence[] {
  const blows = blowsAt(preview, actor);
  const recipient = recipientIn(preview, actor);
  const gains = recipient?.statuses?.length && `gains ${joined(recipient.statuses)}`;
  const text = joined([
    joined([...blows.map((blow) => blowText(view, blow)), gains], "; "),
    view.hasRounds && recipient && blows.length > 0 && `HP ${actor.hp ?? 0} → ${rangeText(recipient.least_hp, recipient.most_hp)}`,
    fateText(preview, actor),
  ]);
  return text ? [{ text: `${nameOf(view, actor)}: ${text}.`, tone: toneFor(view, preview, actor) }] : [];
}

/** Those who fare alike share a line. */
function merged(lines: Sentence[]): Sentence[] {
  const alike = new Map<string, [line: Sentence, count: number]>();
  for (const line of lines) alike.set(line.text, [line, (alike.get(line.text)?.[1] ?? 0) + 1]);
  return [...alike.values()].map(([line, count]) => (count > 1 ? { ...line, text: `${count} × ${line.text}` } : line));
}

export function forecastOf(view: View, preview: Preview): Sentence[] {
  // Harm to one's own side must not be what a long list leaves out.
  const rank = (actor: Entity) => (actor.id === preview.action.target ? 0 : toneFor(view, preview, actor) === "bad" ? 1 : 2);
  const lines = merged([...view.actors].sort((a, b) => rank(a) - rank(b)).flatMap((actor) => lineFor(view, preview, actor)));
  const note = (text: string) => lines.push({ text, tone: "plain" });
  if (lines.length > mostRecipientsTold) note(`And ${lines.splice(mostRecipientsTold - 1).length} more.`);
  if (preview.delayed) note("It lands later.");
  else if (preview.uncertain && preview.blows?.length) note("The result may differ.");
  return lines;
}

export function outlookFor(view: View, preview: Preview | undefined, actor: Entity): Outlook | undefined {
  const recipient = preview && recipientIn(preview, actor);
  if (!preview || !recipient) return undefined;
  const blows = blowsAt(preview, actor).map((blow) =>
    joined([(harms(blow) ? "−" : "+") + rangeText(blow.least, blow.most), (blow.hit ?? 100) < 100 && `${blow.hit ?? 0}%`], " "),
  );
  const gains = (recipient.statuses ?? []).map((status) => `+${capitalised(status)}`);
  const text = joined([...blows, fateText(preview, actor), ...gains], " ");
  return { least: recipient.least_hp, most: recipient.most_hp, text, tone: toneFor(view, preview, actor) };
}

/** A few words for a button, over all of an action's aims. */
export function gistOf(view: View, previews: Preview[]): string {
  const blows = previews.flatMap((preview) => preview.blows ?? []);
  const [first] = blows;
  if (!first) return "";
  const kindOf = ({ effect, source, target }: Blow) => [effect, source, view.entity(target)?.team].join();
  const alike = blows.filter((blow) => kindOf(blow) === kindOf(first));
  return amountText({ ...first, least: Math.min(...alike.map((blow) => blow.least)), most: Math.max(...alike.map((blow) => blow.most)) });
}
