import type { Match } from "fray-client";
import { joined, seatName } from "fray-client/words";
import { useMemo, useState } from "preact/hooks";
import { routeOf } from "../app/app";
import { linkTo } from "../app/links";
import { useChanges } from "../app/observable";
import { replaceRoute } from "../app/route";
import { MarkDialog, markLabel } from "../room/mark";
import { Share } from "../room/share";
import { Button, Checkbox, Dialog, IconButton, Select, useOneAtATime } from "../ui";
import { ReplayPlayer } from "./player";
import { ReplayBar } from "./replay_bar";

/** The replay's controls, and what a player can do at a step. */
export function Replay({ match, isOwn }: { match: Match; isOwn: boolean }) {
  const player = useMemo(() => new ReplayPlayer(match), [match]);
  const [dialog, setDialog] = useState<"fork" | "link" | "mark">();
  useChanges(match);
  const open = (which: typeof dialog) => {
    if (player.isPlaying) player.toggle();
    setDialog(which);
  };
  const close = () => setDialog(undefined);
  return (
    <ReplayBar match={match} player={player} keepAddress={() => replaceRoute(routeOf(match))}>
      <Button class="replay-fork" icon="fork" disabled={match.state.status === "finished"} onClick={() => open("fork")}>
        Fork
      </Button>
      <IconButton icon="link" label="Link to this step" onClick={() => open("link")} />
      {isOwn && <IconButton icon="warning" label={markLabel} onClick={() => open("mark")} />}
      {dialog === "fork" && <Fork match={match} close={close} />}
      {dialog === "mark" && <MarkDialog match={match} close={close} />}
      {dialog === "link" && (
        <Dialog title={`Step ${player.step}`} onClose={close}>
          <Share label="Link to this step and view" link={linkTo(routeOf(match))} />
        </Dialog>
      )}
    </ReplayBar>
  );
}

function seatText(match: Match, seat: number): string {
  const hero = match.heroOf(seat);
  return seatName(match, seat) + (hero ? ` (${joined([hero.title, hero.team && `team ${hero.team}`])})` : "");
}

function Fork({ match, close }: { match: Match; close: () => void }) {
  const [seat, setSeat] = useState(match.state.turn?.seat ?? 0);
  const [bots, setBots] = useState(true);
  const run = useOneAtATime();
  const seats = Array.from({ length: match.state.seats }, (_, each) => [each, seatText(match, each)] as const);
  return (
    <Dialog title="Play on from here" onClose={close}>
      <p class="dim">A new match starts at this step. The recording stays as it is.</p>
      {seats.length > 1 && (
        <>
          <Select label="Your seat" value={seat} options={seats} onValue={setSeat} />
          <Checkbox label="Bots play the other seats" value={bots} onValue={setBots} />
        </>
      )}
      <Button kind="primary" icon="fork" onClick={() => run(() => match.fork({ seat, bots }))}>
        Start the fork
      </Button>
    </Dialog>
  );
}
