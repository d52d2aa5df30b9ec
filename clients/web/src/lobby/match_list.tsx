import type { Client, Fields, MatchInfo } from "fray-client";
import { capitalised, counted, joined } from "fray-client/words";
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import type { Route } from "../app/route";
import { Button, IconButton } from "../ui";

const pageSize = 4;
const refreshMs = 5000;

const lists = {
  own: { title: "Your matches", queries: [{ mine: true, status: "running" }, { mine: true, status: "waiting" }] },
  open: { title: "Open matches", queries: [{ status: "waiting" }, { status: "running" }] },
  over: { title: "Your finished matches", queries: [{ mine: true, status: "finished" }] },
} satisfies Record<string, { title: string; queries: Fields<"matches">[] }>;

type Kind = keyof typeof lists;

async function fetchList(client: Client, kind: Kind, pages: number) {
  const matches = new Map<string, MatchInfo>();
  let hasMore = false;
  for (const query of lists[kind].queries) {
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
export function useMatchList(client: Client, kind: Kind) {
  const [pages, setPages] = useState(1);
  const [list, setList] = useState({ matches: [] as MatchInfo[], hasMore: false });
  useEffect(() => {
    // After a failure the old list stays until the next try.
    const refresh = () => void fetchList(client, kind, pages).then(setList, () => undefined);
    refresh();
    const timer = setInterval(() => {
      if (!document.hidden && client.link === "connected") refresh();
    }, refreshMs);
    return () => clearInterval(timer);
  }, [client, kind, pages]);
  return { ...list, kind, showMore: () => setPages(pages + 1) };
}

export function MatchList({ app, list }: { app: App; list: ReturnType<typeof useMatchList> }) {
  const { kind, matches, hasMore, showMore } = list;
  if (matches.length === 0 && !hasMore) return null;
  return (
    <section class="stack" aria-labelledby={kind}>
      <h2 id={kind}>{lists[kind].title}</h2>
      <ul class="lobby-matches">
        {matches.map((info) => {
          const [verb, to] = mainAction(kind, info);
          const title = capitalised(info.title);
          return (
            <li key={info.match}>
              <button type="button" class="choice" onClick={() => app.go({ to, code: info.match })}>
                <span class="choice-text">
                  <strong>{title}</strong> <span class="dim small">{summary(info)}</span>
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
      {hasMore && (
        <Button kind="quiet" onClick={showMore}>
          Show more
        </Button>
      )}
    </section>
  );
}

function mainAction(kind: Kind, info: MatchInfo): [string, Exclude<Route["to"], "lobby">] {
  if (kind === "own") return ["Carry on", "play"];
  if (kind === "over") return ["Open", "play"];
  return info.free_seats > 0 ? ["Join", "play"] : ["Watch", "spectate"];
}

function summary({ players, status, free_seats }: MatchInfo): string {
  const names = joined(players.map(({ name }) => name));
  return joined([names, status === "running" ? "under way" : "", free_seats > 0 ? counted(free_seats, "free seat") : ""], " · ");
}
