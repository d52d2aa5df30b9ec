import { counted, joined } from "fray-client/words";
import { useMemo, useState } from "preact/hooks";
import { Heading, useTabTitle } from "../app/heading";
import { Button, Dialog, Icon, saveRecording, Select, toast, useOneAtATime } from "../ui";
import type { Api, Inspection } from "./api";
import { Failure, useLoaded } from "./loading";
import { MarkList } from "./marks";
import { hashOf } from "./place";
import { standingText } from "./standing";

type Player = Inspection["players"][number];

const kickMinutes = [
  [10, "10 minutes"],
  [60, "1 hour"],
  [24 * 60, "1 day"],
  [7 * 24 * 60, "7 days"],
  [Infinity, "Until I lift it (a ban)"],
] as const;

export function MatchDetails({ api, code }: { api: Api; code: string }) {
  useTabTitle(`Match ${code}`);
  const { value: match, error, reload } = useLoaded(() => api.inspect(code), [code]);
  const [dialog, setDialog] = useState<"end" | Player>();
  const marksQuery = useMemo(() => ({ match: code }), [code]);
  const run = useOneAtATime();
  const close = () => {
    setDialog(undefined);
    reload();
  };
  const status = match?.state.status;
  return (
    <>
      <Heading>{`Match ${code}`}</Heading>
      <Failure error={error} />
      {match && <Summary match={match} />}
      <div class="row">
        {status && status !== "waiting" && (
          <a class="button button-primary" href={hashOf({ to: "watch", code })}>
            <Icon name="eye" />
            {status === "running" ? "Watch live" : "Watch"}
          </a>
        )}
        <Button icon="download" onClick={() => run(async () => saveRecording(code, await api.recording(code)))}>
          Download
        </Button>
        {status && status !== "finished" && (
          <Button kind="danger" icon="flag" onClick={() => setDialog("end")}>
            End
          </Button>
        )}
      </div>
      {match && match.players.length > 0 && (
        <>
          <h2>Players</h2>
          <ul class="admin-list">
            {match.players.map((player) => (
              <li key={player.seat} class="admin-item">
                <span class="choice-text">
                  <span>
                    <bdi>{player.name}</bdi> <span class="dim small">{player.connected ? "connected" : "away"}</span>
                  </span>{" "}
                  <span class="dim small">
                    Seat {player.seat} · <code>{player.player}</code>
                  </span>
                </span>
                <Button kind="danger" aria-label={`Kick or ban ${player.name}`} onClick={() => setDialog(player)}>
                  Kick or ban
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
      <h2>Marks</h2>
      <MarkList api={api} query={marksQuery} />
      {dialog === "end" && match && <EndDialog api={api} code={code} match={match} close={close} />}
      {typeof dialog === "object" && <KickDialog api={api} player={dialog} close={close} />}
    </>
  );
}

function Summary({ match: { state, paused, steps, spectators } }: { match: Inspection }) {
  return (
    <p class="choice-text">
      <span>
        <strong>{state.scenario}</strong> · {standingText({ ...state, paused })}
      </span>{" "}
      <span class="dim small">{joined([counted(steps, "step"), spectators > 0 ? counted(spectators, "spectator") : ""], " · ")}</span>
    </p>
  );
}

function EndDialog({ api, code, match, close }: { api: Api; code: string; match: Inspection; close: () => void }) {
  const [winner, setWinner] = useState("");
  const run = useOneAtATime();
  const teams = new Set(match.state.entities.flatMap(({ team }) => team ?? []));
  const winners = [["", "Nobody: a draw"] as const, ...[...teams].map((team) => [team, `Team ${team}`] as const)];
  const end = async () => {
    await api.end(code, winner);
    close();
    toast("The match is over.");
  };
  return (
    <Dialog title="End this match?" onClose={close}>
      <p class="dim">It ends for its players at once. This cannot be taken back.</p>
      <Select label="Winner" value={winner} options={winners} onValue={setWinner} />
      <div class="button-row">
        <Button onClick={close}>Cancel</Button>
        <Button kind="danger" icon="flag" onClick={() => run(end)}>
          End the match
        </Button>
      </div>
    </Dialog>
  );
}

function KickDialog({ api, player: { player, name }, close }: { api: Api; player: Player; close: () => void }) {
  const [minutes, setMinutes] = useState<number>(10);
  const run = useOneAtATime();
  const isBan = minutes === Infinity;
  const keepOut = async () => {
    await (isBan ? api.ban(player) : api.kick(player, minutes));
    close();
    toast(`${name} is kept out. You can lift that under Server.`);
  };
  return (
    <Dialog title={`Keep ${name} out?`} onClose={close}>
      <p class="dim">Their connections close, and they keep their seats. A guest can come back as someone new.</p>
      <Select label="For how long" value={minutes} options={kickMinutes} onValue={setMinutes} />
      <div class="button-row">
        <Button onClick={close}>Cancel</Button>
        <Button kind="danger" onClick={() => run(keepOut)}>
          {isBan ? "Ban" : "Kick"}
        </Button>
      </div>
    </Dialog>
  );
}
