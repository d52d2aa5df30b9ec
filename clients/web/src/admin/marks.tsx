import { useMemo, useState } from "preact/hooks";
import { Heading, useTabTitle } from "../app/heading";
import { dateText } from "../ui";
import type { Api, Query } from "./api";
import { noFilters, queryOf, SearchForm } from "./filters";
import { PagedList } from "./loading";
import { hashOf } from "./place";

export function Marks({ api }: { api: Api }) {
  useTabTitle("Marks");
  const [filters, setFilters] = useState(noFilters);
  const query = useMemo(() => queryOf(filters), [filters]);
  return (
    <>
      <Heading>Marks</Heading>
      <p class="dim">Where players said that something went wrong. Each opens its match at that step.</p>
      <SearchForm filters={filters} onFilters={setFilters} />
      <MarkList api={api} query={query} />
    </>
  );
}

export function MarkList({ api, query }: { api: Api; query: Query }) {
  return (
    <PagedList fetchPage={(asked) => api.marks(asked)} query={query} ifEmpty="No marks.">
      {({ match: code, scenario, step, time, name, note }) => (
        <a class="choice" href={hashOf({ to: "watch", code, step })}>
          <span class="choice-text">
            <bdi>{note || <span class="dim">No note</span>}</bdi>{" "}
            <span class="dim small">
              <bdi>{name}</bdi> · {dateText(time)} · {scenario} · <code>{code}</code>
            </span>
          </span>{" "}
          <span class="lobby-verb">Step {step}</span>
        </a>
      )}
    </PagedList>
  );
}
