import type { Client, Fields, MatchInfo } from "fray-client";
import { capitalised, counted, joined } from "fray-client/words";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { useChanges } from "../app/observable";
import type { Route } from "../app/route";
import { waitsForYou } from "../turns/own_matches";
import { Button, dateText, deadlineText, IconButton, usePolling } from "../ui";

const pageSize = 4;
const ownPageSize = 9;
const refreshMs = 5000;

const titles = { own: "Your matches", open: "Open matches", over: "Your finished matches" };
const queries = {
  open: [{ status: "waiting" }, { status: "running" }],
  over: [{ mine: true, status: "finished" }],
} satisfies Record<string, Fields<"matches">[]>;
const results = { won: "You won", lost: "You lost", draw: "Draw" };

type Kind = keyof typeof titles;

interface List {
  kind: Kind;
  matches: MatchInfo[];
  hasMore: boolean;
  showMore: () => void;
}

async function fetchList(client: Client, kind: keyof typeof queries, pages: number) {
  const matches = new Map<string, MatchInfo>();
  let hasMore = false;
  for (const query of queries[kind]) {
    let after: string | undefined;
    for (let page = 0; page < pages && (page === 0 || after); page++) {
      const answer = await client.matches({ ...query, limit: pageSize, after });
      for (const info of answer.matches) matches.set(info.match, info);
      after = answer.next;
    }
    if (after) hasMore = true;
  }
  return { matches: [...matches.values()], hasMore };
}

/** The server announces no new matches, so the list is asked for again while the tab is in view. */
export function useMatchList(client: Client, kind: keyof typeof queries): List {
  const [pages, setPages] = useState(1);
  const [list, setList] = useState({ matches: [] as MatchInfo[], hasMore: false });
  const refresh = () => {
    // After a failure the old list stays until the next try.
    if (client.link === "connected") fetchList(client, kind, pages).then(setList, () => undefined);
  };
  usePolling(refresh, refreshMs, [client, kind, pages]);
  return { ...list, kind, showMore: () => setPages(pages + 1) };
}

export function useOwnList({ own }: App, client: Client): List {
  const [pages, setPages] = useState(1);
  useChanges(own);
  const refresh = () => {
    if (client.link === "connected") own.refresh(client);
  };
  usePolling(refresh, refreshMs, [client]);
  const count = Math.max(pages * ownPageSize, own.waiting().length);
  return { kind: "own", matches: own.matches.slice(0, count), hasMore: own.matches.length > count, showMore: () => setPages(Math.floor(count / ownPageSize) + 1) };
}

export function MatchList({ app, list, children }: { app: App; list: List; children?: ComponentChildren }) {
  const { kind, matches, hasMore, showMore } = list;
  if (matches.length === 0 && !hasMore) return null;
  return (
    <section class="stack" aria-labelledby={kind}>
      <h2 id={kind}>{titles[kind]}</h2>
      <MatchCards app={app} kind={kind} matches={matches} />
      {hasMore && (
        <Button kind="quiet" onClick={showMore}>
          Show more
        </Button>
      )}
      {children}
    </section>
  );
}

export function MatchCards({ app, kind, matches }: { app: App; kind: Kind; matches: MatchInfo[] }) {
  return (
    <ul class="lobby-matches">
      {matches.map((info) => {
        const [verb, to] = mainAction(kind, info);
        const title = capitalised(info.title);
        return (
          <li key={info.match}>
            <button type="button" class={waitsForYou(info) ? "choice lobby-due" : "choice"} onClick={() => app.go({ to, code: info.match })}>
              <span class="choice-text">
                <span>
                  <strong>{title}</strong> {kind !== "open" && <span class="lobby-standing small">{standing(info)}</span>}
                </span>{" "}
                <span class="dim small">{summary(kind, info)}</span> {info.deadline && <span class="small">{deadlineText(info.deadline)}</span>}
              </span>{" "}
              <span class="lobby-verb">{verb}</span>
            </button>
            {kind === "open" && to === "play" && (
              <IconButton icon="eye" label={`Watch ${title}`} onClick={() => app.go({ to: "spectate", code: info.match })} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function mainAction(kind: Kind, info: MatchInfo): [string, Exclude<Route["to"], "lobby">] {
  if (kind === "own") return [waitsForYou(info) ? "Play" : "Carry on", "play"];
  if (kind === "over") return ["Open", "play"];
  return info.free_seats > 0 ? ["Join", "play"] : ["Watch", "spectate"];
}

/** How one of the player's own matches stands. */
function standing({ status, result, paused, your_turn, turns = [], players }: MatchInfo): string {
  if (status === "finished") return result ? results[result] : "Over";
  if (status === "waiting") return "Not started";
  if (paused) return "Paused";
  if (your_turn) return "Your turn";
  const names = joined(players.filter(({ seat }) => turns.includes(seat)).map(({ name }) => name));
  return names ? `Waiting for ${names}` : "Under way";
}

function summary(kind: Kind, { players, status, free_seats, created, changed = created }: MatchInfo): string {
  const names = joined(players.map(({ name }) => name));
  const seats = free_seats > 0 ? counted(free_seats, "free seat") : "";
  if (kind === "open") return joined([names, status === "running" ? "under way" : "", seats], " · ");
  return joined([names, seats, changed && dateText(changed)], " · ");
}
