import { isHand } from "fray-client";
import { zoneLabel } from "fray-client/words";
import { Button } from "../../ui";
import { type Command, commandsOf, run } from "../commands";
import { pressing } from "../hooks";
import type { Play } from "../play";
import { confirm, giveUp, next } from "../pointing";
import { thingsOf } from "../things";
import { quantityText } from "../words";
import { Guidance } from "./guidance";
import { considering, Things } from "./things";

const mostInBar = { wide: 7, narrow: 5 };
const keyNames: Record<string, string | undefined> = { Backspace: "⌫", Enter: "↵", Escape: "Esc" };

export const Key = ({ name }: { name: string | undefined }) => (name ? <kbd aria-hidden="true">{keyNames[name] ?? name}</kbd> : null);

/** What the player acts with, below the battle. */
export function Dock({ play, isWide }: { play: Play; isWide: boolean }) {
  const { actor, view } = play;
  const commands = barOf(play, isWide).slice(0, mostInBar[isWide ? "wide" : "narrow"]);
  return (
    <section class={`match-dock ${view.inRealTime || view.seat === undefined ? "is-slim" : ""}`} aria-label="Actions">
      <Guidance play={play} />
      {actor && view.mine.some((own) => thingsOf(own).length > 0) && <Things play={play} actor={actor} />}
      {actor?.zones?.some(isHand) && (
        <p class="match-piles">
          {actor.resources?.map((resource) => <b key={resource.name} class="match-tag is-resource">{quantityText(resource)}</b>)}
          {actor.zones.filter((zone) => !isHand(zone) && !zone.in_force).map((zone) => (
            <button key={zone.name} type="button" class="match-tag" onClick={() => play.show({ zoneOf: actor.id, name: zone.name })}>{zoneLabel(zone)}</button>
          ))}
        </p>
      )}
      <div class="match-commands">
        {commands.map((command) => (
          <Button
            key={command.label}
            kind={command.isPrimary ? "primary" : "plain"}
            aria-pressed={command.isPressed}
            {...pressing((byTouch) => run(play, command, byTouch))}
            {...(command.thing && considering(play, command.thing))}
          >
            {command.label}
            <Key name={command.keys[0]} />
          </Button>
        ))}
        {play.isHeldUp && <Button class="match-skip" {...pressing(() => play.input(() => undefined))}>Skip<Key name="Enter" /></Button>}
        <Button class="match-more" onClick={() => play.show("commands")}>More<Key name="?" /></Button>
      </div>
    </section>
  );
}

function barOf(play: Play, isWide: boolean): Command[] {
  const { aim } = play;
  const back = { label: "Back", keys: ["Escape"], run: () => giveUp(play) };
  if (play.isHeldUp) return [];
  if (play.isPinging || play.isLooking) return [back];
  if (!aim) return commandsOf(play).filter((command) => command.isInBar && !(isWide && command.isInSidePanel));
  const others = aim.targets.length > 1 ? [{ label: "Next target", keys: ["]"], run: () => next(play, 1) }] : [];
  return [{ label: "Confirm", keys: ["Enter"], isPrimary: aim.isAllowed, run: () => confirm(play) }, ...others, back];
}
