import type { Ability, Entity, Zone } from "fray-client";
import { capitalised, counted, descriptionOf, itemLabel, statusLabel, variableLabel } from "fray-client/words";
import type { ComponentChildren } from "preact";
import { Dialog } from "../../ui";
import { lookOfThing } from "../looks";
import { Picture } from "../panels/picture";
import type { Play } from "../play";
import { healthText, joined, nameOf, quantityText } from "../words";

/** All that the viewer knows of an actor. */
export function Sheet({ play, actor, onClose }: { play: Play; actor: Entity; onClose: () => void }) {
  const { view } = play;
  const name = nameOf(view, actor);
  const numbers = [
    healthText(actor),
    `Speed ${actor.speed ?? 0}`,
    actor.next_level ? `Level ${actor.level ?? 1} (${actor.experience ?? 0}/${actor.next_level})` : "",
    ...[...(actor.resources ?? []), ...(actor.stats ?? [])].map(quantityText),
  ];
  const notes = [
    ...(actor.statuses ?? []).map((status) => [statusLabel(status).text, status.description]),
    ...[...(actor.variables ?? []), ...(view.state.variables ?? [])].map((variable) => [variableLabel(variable), variable.description]),
  ];
  return (
    <Dialog title={joined([name, name !== capitalised(actor.title) && actor.title])} onClose={onClose}>
      <label class="match-whom">
        About
        <select value={actor.id} onChange={(event) => play.show({ sheetOf: Number(event.currentTarget.value) })}>
          {view.actors.filter((each) => each.alive === true || each === actor).map((each) => <option key={each.id} value={each.id}>{nameOf(view, each)}</option>)}
        </select>
      </label>
      <p>{actor.description}</p>
      <p class="match-tags">{numbers.filter(Boolean).map((text) => <span key={text} class="match-tag">{text}</span>)}</p>
      {notes.filter(([label]) => label).map(([label, description], place) => <p key={place}><b>{label}</b> <span class="dim small">{description}</span></p>)}
      {actor.skills?.length ? <h3>Skills</h3> : null}
      <Entries play={play} abilities={actor.skills} />
      {actor.zones?.map((zone) => [<h3 key={zone.name}>{capitalised(zone.title)}</h3>, <ZoneList key={`in ${zone.name}`} play={play} zone={zone} />])}
    </Dialog>
  );
}

export function ZoneList({ play, zone }: { play: Play; zone: Zone }) {
  if (zone.items?.length) return <Entries play={play} abilities={zone.items} />;
  return <p class="dim">{zone.count > 0 ? `${counted(zone.count, "item")}, hidden.` : "Empty."}</p>;
}

function Entries({ play, abilities = [] }: { play: Play; abilities?: Ability[] }) {
  if (abilities.length === 0) return null;
  return <ul class="match-entries">{abilities.map((ability, place) => <Entry key={place} play={play} ability={ability} />)}</ul>;
}

export function Entry({ play, ability, children }: { play: Play; ability: Ability; children?: ComponentChildren }) {
  return (
    <li>
      <Picture look={lookOfThing(ability)} sprites={play.sprites} />
      <div>
        <b>{itemLabel(ability)}</b>
        <p class="dim small">{descriptionOf(ability, play.view.hasMap)}</p>
        {children}
      </div>
    </li>
  );
}
