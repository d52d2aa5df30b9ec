import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon, messageOf, useOneAtATime } from "../ui";
import type { Page, Query } from "./api";

/** Asks again when one of `inputs` changes, or on `reload`. The old value stays until the answer comes. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]) {
  const [loaded, setLoaded] = useState<{ value?: Value; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setLoaded({ value }),
      (error: unknown) => isWanted && setLoaded({ error: messageOf(error) }),
    );
    return () => (isWanted = false);
  }, [...inputs, round]);
  return { ...loaded, reload: () => setRound((last) => last + 1) };
}

export function Failure({ error }: { error: string | undefined }) {
  if (!error) return null;
  return (
    <p class="entry-error" role="alert">
      <Icon name="warning" />
      {error}
    </p>
  );
}

interface PagedListProps<Item> {
  fetchPage: (query: Query) => Promise<Page<Item>>;
  /** A new object starts the list afresh. */
  query: Query;
  ifEmpty: string;
  children: (item: Item) => ComponentChildren;
}

export function PagedList<Item>({ fetchPage, query, ifEmpty, children }: PagedListProps<Item>) {
  const { value: first, error } = useLoaded(() => fetchPage(query), [query]);
  const [longer, setLonger] = useState<{ from: Page<Item>; all: Page<Item> }>();
  const run = useOneAtATime();
  if (!first) return error ? <Failure error={error} /> : <p class="dim">Loading…</p>;
  const { items, next } = longer?.from === first ? longer.all : first;
  const showMore = async () => {
    const more = await fetchPage({ ...query, after: next });
    setLonger({ from: first, all: { ...more, items: [...items, ...more.items] } });
  };
  return (
    <>
      <p class="dim small" role="status">
        {items.length === 0 && !next ? ifEmpty : `${items.length} ${next ? "so far" : "found"}, newest first.`}
      </p>
      <ul class="admin-list">
        {items.map((item) => (
          <li key={item}>{children(item)}</li>
        ))}
      </ul>
      {next && <Button onClick={() => run(showMore)}>Show more</Button>}
    </>
  );
}
