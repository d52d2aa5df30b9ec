import { Heading, useTabTitle } from "../app/heading";
import { Button, dateText, useOneAtATime, usePolling } from "../ui";
import type { Api, Ban, Health } from "./api";
import { Failure, useLoaded } from "./loading";

const refreshMs = 5000;
// A ban has only an id, so each name takes a search.
const mostNamed = 50;

function sizeText(bytes: number): string {
  return bytes < 2 ** 30 ? `${(bytes / 2 ** 20).toFixed(1)} MiB` : `${(bytes / 2 ** 30).toFixed(1)} GiB`;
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
        {bans.value?.map((ban, index) => (
          <KeptOut key={ban.player} api={api} ban={ban} isNamed={index < mostNamed} onLifted={bans.reload} />
        ))}
      </ul>
    </>
  );
}

function KeptOut({ api, ban: { player, until }, isNamed, onLifted }: { api: Api; ban: Ban; isNamed: boolean; onLifted: () => void }) {
  const { value: latest } = useLoaded(async () => (isNamed ? api.matches({ player, limit: "1" }) : undefined), [isNamed]);
  const name = latest?.items[0]?.players.find((each) => each.player === player)?.name;
  const run = useOneAtATime();
  return (
    <li class="admin-item">
      <span class="choice-text">
        <span>
          <bdi>{name}</bdi> <span class="dim small">{until ? `kicked until ${dateText(until)}` : "banned"}</span>
        </span>{" "}
        <code class="dim small">{player}</code>
      </span>
      <Button aria-label={`Let back in: ${name ?? player}`} onClick={() => run(() => api.kick(player, 0).then(onLifted))}>
        Let back in
      </Button>
    </li>
  );
}
