import { Heading, useTabTitle } from "../app/heading";
import { Button, dateText, useOneAtATime, usePolling } from "../ui";
import type { Api, Health } from "./api";
import { Failure, useLoaded } from "./loading";

const refreshMs = 5000;

function sizeText(bytes: number): string {
  return `${(bytes / 2 ** 20).toLocaleString(undefined, { maximumFractionDigits: 1 })} MiB`;
}

function figuresOf(health: Health): [string, string | number][] {
  const budget = health.memory_budget_bytes > 0 ? ` of ${sizeText(health.memory_budget_bytes)}` : "";
  return [
    ["State", health.ready ? "Ready" : "Not ready"],
    ["Up since", dateText(health.started)],
    ["Connections", health.connections],
    ["Matches in memory", health.matches_in_memory],
    ["Counted memory", sizeText(health.memory_bytes) + budget],
    ["Store", sizeText(health.store_bytes)],
    ["Busy", `${health.busy_percent}%`],
    ["Other nodes", health.other_nodes],
  ];
}

export function ServerHealth({ api }: { api: Api }) {
  useTabTitle("Server");
  const health = useLoaded(() => api.health(), []);
  const bans = useLoaded(() => api.bans(), []);
  const run = useOneAtATime();
  usePolling(health.reload, refreshMs, []);
  return (
    <>
      <Heading>Server</Heading>
      <Failure error={health.error ?? health.value?.trouble} />
      {health.value && (
        <dl class="admin-figures">
          {figuresOf(health.value).map(([name, value]) => (
            <div key={name} class="panel">
              <dt class="dim small">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <h2>Kept out</h2>
      <Failure error={bans.error} />
      {bans.value?.length === 0 && <p class="dim">Nobody. To kick or ban a player, open one of their matches.</p>}
      <ul class="admin-list">
        {bans.value?.map(({ player, until }) => (
          <li key={player} class="admin-item">
            <span class="choice-text">
              <code>{player}</code> <span class="dim small">{until ? `Kicked until ${dateText(until)}` : "Banned"}</span>
            </span>
            <Button aria-label={`Let back in: ${player}`} onClick={() => run(() => api.kick(player, 0).then(bans.reload))}>
              Let back in
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
