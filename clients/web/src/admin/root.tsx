import "../app/app.css";
import "../lobby/lobby.css";
import "./admin.css";
import { useState } from "preact/hooks";
import { Wordmark } from "../lobby/wordmark";
import { Button, Toasts } from "../ui";
import type { Api } from "./api";
import { noFilters } from "./filters";
import { Marks } from "./marks";
import { MatchDetails } from "./match_details";
import { Matches } from "./matches";
import { hashOf, usePlace } from "./place";
import { ServerHealth } from "./server_health";
import { SignIn } from "./sign_in";
import { Watch } from "./watch";

const tabs = [
  ["matches", "Matches"],
  ["marks", "Marks"],
  ["server", "Server"],
] as const;

export function Root() {
  const [api, setApi] = useState<Api>();
  return (
    <>
      {api ? <Screens api={api} signOut={() => setApi(undefined)} /> : <SignIn onApi={setApi} />}
      <Toasts />
    </>
  );
}

function Screens({ api, signOut }: { api: Api; signOut: () => void }) {
  const place = usePlace();
  // Here, so that a search outlasts a look at one of its matches.
  const [filters, setFilters] = useState(noFilters);
  if (place.to === "watch") return <Watch api={api} place={place} />;
  return (
    <div class="app-page admin">
      <header class="admin-top">
        <Wordmark />
        <nav aria-label="Operator">
          {tabs.map(([to, label]) => (
            <a key={to} class="button button-quiet" href={hashOf({ to })} aria-current={place.to === to ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <Button kind="quiet" icon="exit" onClick={signOut}>
          Sign out
        </Button>
      </header>
      <main class="stack">
        {place.to === "matches" && <Matches api={api} filters={filters} onFilters={setFilters} />}
        {place.to === "marks" && <Marks api={api} />}
        {place.to === "server" && <ServerHealth api={api} />}
        {place.to === "match" && <MatchDetails key={place.code} api={api} code={place.code} />}
      </main>
    </div>
  );
}
