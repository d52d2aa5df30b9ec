import type { Entity, Factor } from "fray-client";
import { factorLabel, modificationLabel } from "fray-client/words";
import { pressing } from "../hooks";
import type { Play } from "../play";
import { canCancel } from "../things";
import { joined, nameOf } from "../words";

/** What the open turn has done to each actor's HP, in order. Folded, it lies over the battle until it is opened. */
export function Ledger({ play, isFolded }: { play: Play; isFolded: boolean }) {
  const { view } = play;
  const sharesEarlier = (actor: Entity) => actor.pool && view.actors.find((other) => other.pool === actor.pool) !== actor;
  const actors = view.inRealTime || play.isHeldUp ? [] : view.actors.filter((actor) => actor.ledger?.length && !sharesEarlier(actor));
  if (actors.length === 0 || !view.isRunning) return null;
  const table = (
    <table>
      <thead>
        <tr><th>Cause</th><th>Asked</th><th>Applied</th><th>HP</th></tr>
      </thead>
      {actors.map((actor) => (
        <tbody key={actor.id}>
          <tr><th colSpan={4} scope="rowgroup">{actor.pool && view.isMine(actor) ? "Your party" : nameOf(view, actor)}</th></tr>
          {actor.ledger?.map((factor, place) => <Row key={place} play={play} factor={factor} />)}
        </tbody>
      ))}
    </table>
  );
  return (
    <details class={`match-ledger ${isFolded ? "is-folded" : ""}`} open={isFolded ? undefined : true}>
      <summary>Ledger ({actors.flatMap((actor) => actor.ledger).length})</summary>
      {table}
    </details>
  );
}

function Row({ play, factor }: { play: Play; factor: Factor }) {
  const { view } = play;
  const harms = factor.effect === "damage" || factor.effect === "drain";
  const signed = (amount: number) => (amount > 0 ? `${harms ? "−" : "+"}${amount}` : `${amount}`);
  const caster = view.entity(factor.by);
  const notes = joined([
    factor.effect === "max_hp" && "maximum",
    factor.critical && "critical",
    ...(factor.modifiers ?? []).map(modificationLabel),
    factor.absorbed && `${factor.absorbed} absorbed`,
    factor.blocked && "blocked",
  ]);
  return (
    <tr>
      <td>
        {factorLabel(factor)}
        {caster && canCancel(view, caster, factor.slot) && (
          <button
            type="button"
            aria-label={`Cancel ${factorLabel(factor)} in the ledger`}
            {...pressing(() => play.input(() => play.send(view.doneBy(caster, { kind: "cancel", slot: factor.slot }))))}
          >
            Cancel
          </button>
        )}
        {notes && <small>{notes}</small>}
      </td>
      <td>{signed(factor.asked)}</td>
      <td class={harms ? "tone-bad" : "tone-good"}>{signed(factor.applied)}</td>
      <td>{factor.hp}</td>
    </tr>
  );
}
