import type { Ability, Action, Entity, Zone } from "fray-client";
import { capitalised } from "fray-client/words";
import { Button, Dialog } from "../../ui";
import { pressing } from "../hooks";
import type { Play } from "../play";
import { use } from "../pointing";
import { itemAction, thingsOf } from "../things";
import type { View } from "../view";
import { nameOf } from "../words";
import { Entry } from "./sheet";

export function Bag({ play, owner, onClose }: { play: Play; owner: Entity; onClose: () => void }) {
  const zones = (owner.zones ?? []).filter((zone) => zone.items?.length && [zone.in_force, zone.usable, zone.manual].includes(true));
  const button = (label: string, handler: (byTouch: boolean) => void) => (
    <Button
      key={label}
      {...pressing((byTouch) => {
        onClose();
        play.input(() => handler(byTouch));
      })}
    >
      {label}
    </Button>
  );
  const list = (items: Ability[] = [], zone?: Zone) => (
    <ul class="match-entries">
      {items.map((item, place) => {
        const thing = thingsOf(owner).find(({ ability }) => ability === item);
        return (
          <Entry key={place} play={play} ability={item}>
            <div class="row" role="group" aria-label={item.title}>
              {thing && button("Use", (byTouch) => use(play, thing, byTouch && item.target !== "self"))}
              {waysToMove(play.view, owner, item, zone).map(({ label, action }) => button(label, () => play.act(action)))}
            </div>
          </Entry>
        );
      })}
    </ul>
  );
  return (
    <Dialog title="Bag" onClose={onClose}>
      {owner.items?.length ? list(owner.items) : <p class="dim">It is empty.</p>}
      {zones.map((zone) => [<h3 key={zone.name}>{capitalised(zone.title)}</h3>, list(zone.items, zone)])}
    </Dialog>
  );
}

/** In one's turn those that are listed, and otherwise all that might be, for the server to queue. */
function waysToMove(view: View, owner: Entity, item: Ability, zone: Zone | undefined): { label: string; action: Action }[] {
  if (zone && !zone.manual) return [];
  const action = (kind: Action["kind"], rest?: Partial<Action>): Action => ({ ...itemAction(kind, owner, item, zone), ...rest });
  const places = (owner.zones ?? []).filter((other) => other.manual && other !== zone && !zone?.in_force);
  const friends = view.actors.filter((other) => other.alive && !other.reserve && other.team === owner.team && other !== owner);
  const all = [
    ...(zone ? [{ label: zone.in_force ? "Take off" : "Put in the bag", action: action("put", { into: "bag" }) }] : []),
    ...places.map(({ name, title, in_force }) => ({ label: `${in_force ? "Equip as" : "Put in"} ${title}`, action: action("put", { into: name }) })),
    ...friends.map((other) => ({ label: `Give to ${nameOf(view, other)}`, action: action("give", { target: other.id }) })),
    ...(view.hasMap ? [{ label: "Drop", action: action("drop") }] : []),
  ];
  const isListed = (way: Action) => view.waysOf(owner, way).some(({ into, target }) => into === way.into && target === way.target);
  return view.isMyTurn ? all.filter((way) => isListed(way.action)) : all;
}
