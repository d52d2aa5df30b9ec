import { capitalised, counted, joined } from "fray-client/words";
import { useMemo } from "preact/hooks";
import { Heading, useTabTitle } from "../app/heading";
import { dateText, deadlineText, Select, TextField } from "../ui";
import type { Api, FoundMatch } from "./api";
import { queryOf, SearchForm, type Filters } from "./filters";
import { PagedList } from "./loading";
import { hashOf } from "./place";
import { standingText } from "./standing";

const statuses = [
  ["", "Any"],
  ["waiting", "Waiting"],
  ["running", "Running"],
  ["finished", "Finished"],
] as const;

export function Matches({ api, filters, onFilters }: { api: Api; filters: Filters; onFilters: (filters: Filters) => void }) {
  useTabTitle("Matches");
  const query = useMemo(() => queryOf(filters), [filters]);
  return (
    <>
      <Heading>Matches</Heading>
      <SearchForm filters={filters} onFilters={onFilters}>
        {(bind) => (
          <>
            <TextField label="Scenario" placeholder="pack/name" autocapitalize="off" {...bind("scenario")} />
            <Select label="Status" options={statuses} {...bind("status")} />
            <TextField label="Outcome" placeholder="Team or draw" autocapitalize="off" {...bind("outcome")} />
          </>
        )}
      </SearchForm>
      <PagedList fetchPage={(asked) => api.matches(asked)} query={query} ifEmpty="No match fits.">
        {(found) => <MatchRow found={found} />}
      </PagedList>
    </>
  );
}

function MatchRow({ found }: { found: FoundMatch }) {
  const { match: code, title, scenario, players, created, changed, deadline, steps, marks } = found;
  return (
    <a class="choice admin-row" href={hashOf({ to: "match", code })}>
      <span class="choice-text">
        <strong>{capitalised(title)}</strong>{" "}
        <span class="dim small">
          <code>{code}</code> · {scenario}
        </span>
      </span>{" "}
      <span class="choice-text">
        <bdi>{joined(players.map(({ name }) => name)) || "No players"}</bdi>{" "}
        <span class="dim small">{joined([...new Set([dateText(created), dateText(changed)])], " – ")}</span>
      </span>{" "}
      <span class="choice-text">
        <span>
          {standingText(found)} {marks > 0 && <span class="admin-marks small">{counted(marks, "mark")}</span>}
        </span>{" "}
        <span class="dim small">{joined([counted(steps, "step"), deadline && deadlineText(deadline)], " · ")}</span>
      </span>
    </a>
  );
}
