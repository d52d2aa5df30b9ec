import type { Match } from "fray-client";
import { capitalised } from "fray-client/words";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { linkTo } from "../app/links";
import { useChanges } from "../app/observable";
import { NotificationSwitch } from "../turns/notifications";
import { attempt, Button, Dialog, IconButton } from "../ui";
import { Ending, SaveButton } from "./ending";
import { LeavingNote } from "./leaving";
import { MarkDialog, markLabel } from "./mark";
import { Seats } from "./seats";
import { Share } from "./share";

interface MenuProps {
  app: App;
  match: Match;
  /** The viewer has a seat in it, or had one in the match of this replay. */
  isOwn: boolean;
}

export function MenuButton(props: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="menu" label="Menu" onClick={() => setOpen(true)} />
      {isOpen && <Menu {...props} close={() => setOpen(false)} />}
    </>
  );
}

function Menu({ app, match, isOwn, close }: MenuProps & { close: () => void }) {
  useChanges(match);
  const [page, setPage] = useState<"invite" | "mark" | "resign" | { seatCode: string }>();
  const { code, seat, state } = match;
  const link = linkTo({ to: "play", code });
  const closeAfter = (work: Promise<void>) => attempt(work.then(close));

  if (page === "invite") {
    return (
      <Dialog key="invite" title="Invite friends" onClose={close}>
        <p class="dim">Whoever opens this link takes a free seat, or may watch. The code is {code}.</p>
        <Share label="Link to this match" link={link} />
      </Dialog>
    );
  }
  if (page === "mark") return <MarkDialog match={match} close={close} />;
  if (page === "resign") {
    return (
      <Dialog key="resign" title="Resign?" onClose={close}>
        <p class="dim">You give up this match for good, and can then only watch it.</p>
        <div class="button-row">
          <Button onClick={close}>Keep playing</Button>
          <Button kind="danger" icon="flag" onClick={() => closeAfter(match.resign())}>
            Resign
          </Button>
        </div>
      </Dialog>
    );
  }
  if (page) {
    return (
      <Dialog key="move" title="Move to another device" onClose={close}>
        <p class="dim">Open this link there. It works once, and whoever opens it takes your seat, so show it to nobody.</p>
        <Share label="Private link" link={`${link}#seat=${page.seatCode}`} />
        <p class="dim small">
          In the terminal or window client, the seat's code is <code>{page.seatCode}</code>.
        </p>
      </Dialog>
    );
  }

  const isLive = !match.playback;
  const plays = seat !== undefined && match.controlOf(seat) !== "resigned";
  const askSeatCode = async () => setPage({ seatCode: await match.seatCode() });
  const markButton = isOwn && isLive && (
    <Button icon="warning" onClick={() => setPage("mark")}>
      {markLabel}
    </Button>
  );
  return (
    <Dialog key="menu" title={capitalised(state.title)} onClose={close}>
      {state.description && <p class="dim small">{state.description}</p>}
      {isLive && <Seats match={match} />}
      {isLive && state.status === "finished" ? (
        <>
          <Ending app={app} match={match} />
          {markButton}
        </>
      ) : (
        <div class="menu-items">
          {plays && (
            <Button icon={match.paused ? "play" : "pause"} onClick={() => closeAfter(match.paused ? match.resume() : match.pause())}>
              {match.paused ? "Resume" : "Pause"}
            </Button>
          )}
          {isLive && (
            <Button icon="link" onClick={() => setPage("invite")}>
              Invite friends
            </Button>
          )}
          {plays && !app.identity.jwt && (
            <Button icon="phone" onClick={() => attempt(askSeatCode())}>
              Move to another device
            </Button>
          )}
          {markButton}
          {isOwn && !isLive && <SaveButton match={match} />}
          <Button icon="exit" onClick={() => app.go({ to: "lobby" })}>
            {plays ? "Leave, and keep my seat" : "Leave"}
          </Button>
          <LeavingNote app={app} match={match} />
          {plays && (
            <Button kind="danger" icon="flag" onClick={() => setPage("resign")}>
              Resign
            </Button>
          )}
          {plays && <NotificationSwitch />}
        </div>
      )}
    </Dialog>
  );
}
