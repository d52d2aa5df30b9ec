import type { Entity } from "fray-client";
import { capitalised, priceText } from "fray-client/words";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../ui";
import { lookOf } from "../looks";
import { Picture } from "../panels/picture";
import type { Play } from "../play";
import { canAfford } from "../things";
import { conditionText, joined, nameOf } from "../words";

/** The actor's first choice or shop. */
export function Prompt({ play, actor, onClose }: { play: Play; actor: Entity; onClose: () => void }) {
  const { view } = play;
  const [prompt] = actor.prompts ?? [];
  const intro = useRef<HTMLParagraphElement>(null);
  // It opens by itself while the player may still be pressing Enter or space, which must not choose anything.
  useLayoutEffect(() => intro.current?.focus(), [prompt?.name]);
  if (!prompt) return null;
  const asked = new Set(prompt.options.flatMap(({ price = [] }) => price.map(({ name }) => name)));
  const purse = priceText(actor.resources?.filter(({ name }) => asked.has(name)));
  const choose = (option: number) => {
    play.send(view.doneBy(actor, { kind: "choose", option }));
    play.show(prompt.shop ? "prompt" : undefined);
  };
  return (
    <Dialog title={capitalised(prompt.title)} onClose={onClose}>
      <p ref={intro} tabIndex={-1} class="match-intro">
        {joined([!actor.alive && `${nameOf(view, actor)} has fallen.`, prompt.description, purse && `You have ${purse}.`], " ") || "Choose one."}
      </p>
      <ul class="match-options">
        {prompt.options.map((option, number) => {
          const candidate = view.entity(option.actor);
          const isListed = view.waysOf(actor, { kind: "choose" }).some((way) => way.option === number);
          const isReady = view.isDue(actor.id) ? isListed : canAfford(actor, option.price);
          return (
            <li key={number}>
              <button type="button" class={`choice ${isReady ? "" : "is-unready"}`} onClick={() => choose(number)}>
                {candidate && <Picture look={lookOf(candidate, "mine")} sprites={play.sprites} />}
                <span>
                  <b>{capitalised(option.title)}</b> <span class="dim small">{candidate ? conditionText(candidate) : option.description}</span>
                </span>
                <span class="match-price">{priceText(option.price)} {!isReady && <span class="dim">not now</span>}</span>
              </button>
            </li>
          );
        })}
      </ul>
      <p role="status" class="tone-bad">{play.notice}</p>
    </Dialog>
  );
}
