import type { Match } from "fray-client";
import { capitalised, counted, joined } from "fray-client/words";
import { Icon } from "../ui";

function occupant(match: Match, seat: number, isForBot: boolean): { name: string; note?: string; icon: "person" | "bot" | "plus" } {
  const player = match.playerAt(seat);
  if (player) {
    const isAway = match.presence !== undefined && !match.isConnected(seat);
    return { name: player.name, note: seat === match.seat ? "you" : isAway ? "away" : undefined, icon: "person" };
  }
  if (isForBot || match.controlOf(seat) === "bot") return { name: "Bot", icon: "bot" };
  const expected = match.expected.find((each) => each.seat === seat);
  return expected ? { name: expected.name, note: "not back yet", icon: "plus" } : { name: "Free seat", icon: "plus" };
}

/** `bots`: how many of the last seats are kept for bots. */
export function Seats({ match, bots = 0 }: { match: Match; bots?: number }) {
  const count = match.state.seats;
  const seats = Array.from({ length: count }, (_, seat) => ({ ...occupant(match, seat, seat >= count - bots), hero: match.heroOf(seat) }));
  const hasRivals = new Set(seats.flatMap(({ hero }) => hero?.team ?? [])).size > 1;
  const watchers = match.presence?.spectators ?? 0;
  return (
    <>
      <ol class="seats" aria-label="Seats">
        {seats.map(({ name, note, icon, hero }, seat) => (
          <li key={seat} class={icon === "plus" ? "seat seat-free" : "seat"}>
            <span class="seat-badge">
              <Icon name={icon} />
            </span>
            <span class="choice-text">
              <span>
                <bdi class="seat-name">{name}</bdi>
                {note && <span class="dim"> ({note})</span>}
              </span>{" "}
              {hero && <span class="dim small">{joined([capitalised(hero.title), hasRivals ? `team ${hero.team ?? ""}` : ""])}</span>}
            </span>
          </li>
        ))}
      </ol>
      {watchers > 0 && <p class="dim small">{counted(watchers, "spectator")}</p>}
    </>
  );
}
