import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Select, TextField } from "../ui";
import type { Query } from "./api";

export const noFilters = { player: "", period: "", from: "", to: "", scenario: "", status: "", outcome: "" };
export type Filters = typeof noFilters;

const periods = [
  ["", "Any time"],
  ["1h", "The last hour"],
  ["1d", "The last day"],
  ["7d", "The last week"],
  ["between", "Between…"],
] as const;
const lastMsOfAMinute = 59_999;

export function queryOf({ player, period, from, to, scenario, status, outcome }: Filters): Query {
  // The fields are in the reader's own zone, like every time on the page.
  const inUtc = (local: string, laterMs = 0) => local && new Date(Date.parse(local) + laterMs).toISOString();
  const times = period === "between" ? { since: inUtc(from), until: inUtc(to, lastMsOfAMinute) } : { since: period };
  return { player: player.trim(), scenario: scenario.trim(), outcome: outcome.trim(), status, ...times };
}

type Bind = (name: keyof Filters) => { value: string; onValue: (value: string) => void };

interface SearchFormProps {
  filters: Filters;
  onFilters: (filters: Filters) => void;
  /** Fields besides the name and the time. */
  children?: (bind: Bind) => ComponentChildren;
}

export function SearchForm({ filters, onFilters, children }: SearchFormProps) {
  const [typed, setTyped] = useState(filters);
  const bind: Bind = (name) => ({ value: typed[name], onValue: (value) => setTyped((old) => ({ ...old, [name]: value })) });
  return (
    <form
      class="panel admin-search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        // A copy, so that the same search asks again.
        onFilters({ ...typed });
      }}
    >
      <TextField label="Player" placeholder="Name or id" {...bind("player")} />
      <Select label="When" options={periods} {...bind("period")} />
      {typed.period === "between" && (
        <>
          <TextField label="From" type="datetime-local" max="9999-12-31T00:00" {...bind("from")} />
          <TextField label="To" type="datetime-local" max="9999-12-31T00:00" {...bind("to")} />
        </>
      )}
      {children?.(bind)}
      <Button kind="primary" type="submit">
        Search
      </Button>
    </form>
  );
}
