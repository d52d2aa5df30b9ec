import "../room/room.css";
import { connect, type Client, type Match } from "fray-client";
import { capitalised } from "fray-client/words";
import { useEffect, useState } from "preact/hooks";
import { Heading, useTabTitle } from "../app/heading";
import { LinkBanner } from "../app/link_banner";
import { useChanges } from "../app/observable";
import { Card } from "../entry/card";
import { MatchScreen, prepareMatch } from "../match";
import { firstStep, ReplayPlayer } from "../replay/player";
import { ReplayBar } from "../replay/replay_bar";
import { Button, Icon, messageOf } from "../ui";
import type { Api } from "./api";
import { Failure, useLoaded } from "./loading";
import { hashOf, type Place } from "./place";

interface Watched {
  client: Client;
  match: Match;
  player: ReplayPlayer;
}

/** Without a step, a finished match opens at its start and a running one at its end. */
async function watch(client: Client, code: string, step: number | undefined): Promise<Watched> {
  client.on("match", prepareMatch);
  const match = await client.watch(code, { step: Math.max(step ?? 0, firstStep) });
  const player = new ReplayPlayer(match);
  if (step === undefined && match.playback?.live) player.goLive();
  return { client, match, player };
}

export function Watch({ api, place }: { api: Api; place: Place & { to: "watch" } }) {
  const [{ watched, error }, setOutcome] = useState<{ watched?: Watched; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const fail = (failure: unknown) => isWanted && setOutcome({ error: messageOf(failure) });
    const connecting = api.ticket().then((token) => connect(location.origin, { token, freshToken: () => api.ticket() }));
    const show = async () => {
      const opened = await watch(await connecting, place.code, place.step);
      opened.match.on("end", (_why, cause) => fail(cause));
      if (isWanted) setOutcome({ watched: opened });
    };
    setOutcome({});
    show().catch(fail);
    return () => {
      isWanted = false;
      connecting.then((client) => client.close(), fail);
    };
  }, [api, place]);

  if (watched) return <Watching api={api} {...watched} />;
  if (error) {
    return (
      <Card title="It cannot be watched">
        <Failure error={error} />
        <a class="button" href={hashOf({ to: "match", code: place.code })}>
          Go to the match's details
        </a>
      </Card>
    );
  }
  return (
    <main class="app-loading">
      <span class="app-spinner" />
      <h1>Loading…</h1>
    </main>
  );
}

function Watching({ api, client, match, player }: Watched & { api: Api }) {
  const { code } = match;
  useTabTitle(`Watching ${code}`);
  const keepAddress = () => history.replaceState(null, "", hashOf({ to: "watch", code, step: player.isLive ? undefined : player.step }));
  const details = (
    <a class="button" href={hashOf({ to: "match", code })}>
      Details
    </a>
  );
  return (
    <main class="room">
      <Heading hidden>{capitalised(match.state.title)}</Heading>
      <LinkBanner client={client} />
      <div class="room-match">
        <MatchScreen client={client} mode="replay" menu={details} chat={null} ending={null} />
      </div>
      <MarksHere api={api} match={match} />
      <ReplayBar match={match} player={player} keepAddress={keepAddress}>
        <LiveButton match={match} player={player} />
      </ReplayBar>
    </main>
  );
}

function MarksHere({ api, match }: { api: Api; match: Match }) {
  useChanges(match);
  const { value: marks } = useLoaded(() => api.marks({ match: match.code, limit: "100" }), [match]);
  const here = marks?.items.filter(({ step }) => Math.max(step, firstStep) === match.playback?.step) ?? [];
  return (
    <div class="admin-notes" role="status" tabIndex={here.length > 0 ? 0 : undefined}>
      {here.map((mark) => (
        <p key={mark}>
          <Icon name="warning" />
          <span>
            <bdi>{mark.name}</bdi> marked this step{mark.note ? ": " : "."}
            <bdi>{mark.note}</bdi>
          </span>
        </p>
      ))}
    </div>
  );
}

function LiveButton({ match, player }: { match: Match; player: ReplayPlayer }) {
  useChanges(player);
  if (!match.playback?.live) return null;
  return (
    <Button class="admin-live" aria-pressed={player.isLive} onClick={() => (player.isLive ? player.toggle() : player.goLive())}>
      {player.isLive ? "● Live" : "Go live"}
    </Button>
  );
}
