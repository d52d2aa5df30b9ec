import type { Client, MatchInfo } from "fray-client";
import { Observable } from "../app/observable";

const pageSize = 100;
const mostPages = 5;

/** The newest 500. */
export async function listOwn(client: Client, status: MatchInfo["status"]): Promise<MatchInfo[]> {
  const all: MatchInfo[] = [];
  let after: string | undefined;
  for (let page = 0; page < mostPages && (page === 0 || after); page++) {
    const answer = await client.matches({ mine: true, status, limit: pageSize, after });
    all.push(...answer.matches);
    after = answer.next;
  }
  return all;
}

/** In a match with no other player and no clock it is always your turn, and nobody waits. */
export function waitsForYou({ your_turn = false, paused, players, deadline }: MatchInfo): boolean {
  return your_turn && !paused && (players.length > 1 || deadline !== undefined);
}

function byUrgency(one: MatchInfo, other: MatchInfo): number {
  const dueAt = ({ deadline }: MatchInfo) => (deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER);
  return Number(waitsForYou(other)) - Number(waitsForYou(one)) || dueAt(one) - dueAt(other);
}

/** The player's matches that are not over, with those that wait for the player first. */
export class OwnMatches extends Observable {
  matches: MatchInfo[] = [];

  #asked = 0;

  /** Those that wait for the player, apart from the one on the screen. */
  waiting(shown?: string): MatchInfo[] {
    return this.matches.filter((info) => waitsForYou(info) && info.match !== shown);
  }

  /** After a failure the old list stays until the next try. */
  refresh(client: Client) {
    const asked = ++this.#asked;
    const take = ([waiting, running]: [MatchInfo[], MatchInfo[]]) => {
      if (asked !== this.#asked) return;
      // One that starts between the two answers is in both.
      this.matches = [...new Map([...waiting, ...running].map((info) => [info.match, info])).values()].sort(byUrgency);
      this.changed();
    };
    Promise.all([listOwn(client, "waiting"), listOwn(client, "running")]).then(take, () => undefined);
  }

  forget() {
    this.#asked++;
    this.matches = [];
    this.changed();
  }
}
