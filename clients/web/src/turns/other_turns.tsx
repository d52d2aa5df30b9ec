import type { Match } from "fray-client";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { useChanges } from "../app/observable";
import { MatchCards } from "../lobby/match_list";
import { LeavingNote } from "../room/leaving";
import { Dialog, IconButton } from "../ui";

/** Leads to the player's other matches that wait for a move. It shows only while there are some. */
export function OtherTurnsButton({ app, match }: { app: App; match: Match }) {
  useChanges(app.own);
  const [isOpen, setOpen] = useState(false);
  const waiting = app.own.waiting(match.code);
  const title = `${waiting.length} other ${waiting.length === 1 ? "match waits" : "matches wait"} for you`;
  return (
    <>
      <IconButton icon="bell" label={title} hidden={waiting.length === 0} onClick={() => setOpen(true)}>
        <span class="button-count">{Math.min(waiting.length, 99)}</span>
      </IconButton>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <MatchCards app={app} kind="own" matches={waiting} />
          <LeavingNote app={app} match={match} />
        </Dialog>
      )}
    </>
  );
}
