import type { Match } from "fray-client";
import { joined, seatName } from "fray-client/words";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { useChanges } from "../app/observable";
import { titleOf } from "../lobby/class_picker";
import { Button, saveRecording, Select, useOneAtATime } from "../ui";

export function SaveButton({ match }: { match: Match }) {
  const run = useOneAtATime();
  return (
    <Button icon="download" onClick={() => run(async () => saveRecording(match.code, await match.recording()))}>
      Save the recording
    </Button>
  );
}

/** What can be done once the match is over. */
export function Ending({ app, match }: { app: App; match: Match }) {
  useChanges(match);
  const [hero, setHero] = useState("");
  const run = useOneAtATime();
  const plays = match.seat !== undefined;
  const classes = app.scenario(match.state.scenario)?.classes ?? [];
  const classOptions = [["", "The same class"] as const, ...classes.map((info) => [info.name, titleOf(info)] as const)];
  const waiting = match.rematchSeats.filter((seat) => seat !== match.seat).map((seat) => seatName(match, seat));
  return (
    <div class="stack ending">
      <p role="status">{waiting.length > 0 && `${joined(waiting)} ${waiting.length > 1 ? "want" : "wants"} a rematch.`}</p>
      {plays && (
        <div class="button-row">
          <Button kind="primary" icon="repeat" onClick={() => run(() => match.rematch({ class: hero || undefined }))}>
            Rematch
          </Button>
          {classes.length > 0 && <Select label="Class for the rematch" hidesLabel value={hero} options={classOptions} onValue={setHero} />}
        </div>
      )}
      <div class="button-row">
        <Button icon="eye" onClick={() => app.go({ to: "watch", code: match.code })}>
          Watch the replay
        </Button>
        {plays && <SaveButton match={match} />}
        <Button icon="exit" onClick={() => app.go({ to: "lobby" })}>
          Leave
        </Button>
      </div>
    </div>
  );
}
