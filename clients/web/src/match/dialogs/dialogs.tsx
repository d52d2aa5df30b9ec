import { Button, Dialog } from "../../ui";
import { commandsOf, run } from "../commands";
import { isByTouch, pressing } from "../hooks";
import { Key } from "../panels/dock";
import { Fighters } from "../panels/fighters";
import { Log } from "../panels/log";
import type { Play } from "../play";
import { joined, listText, nameOf } from "../words";
import { Bag } from "./bag";
import { Prompt } from "./prompt";
import { Sheet, ZoneList } from "./sheet";

export function Dialogs({ play }: { play: Play }) {
  const { dialog, view, actor, prompted } = play;
  const close = () => play.show(undefined);
  if (dialog === undefined) return null;
  if (dialog === "prompt") return prompted ? <Prompt play={play} actor={prompted} onClose={close} /> : null;
  if (dialog === "bag") return actor ? <Bag play={play} owner={actor} onClose={close} /> : null;
  if (dialog === "commands") return <Commands play={play} onClose={close} />;
  if (dialog === "endPhase") return <EndPhase play={play} onClose={close} />;
  if (dialog === "details") {
    return (
      <Dialog title="The battle so far" onClose={close}>
        <Log play={play} />
        {view.hasMap && <Fighters play={play} />}
      </Dialog>
    );
  }
  if ("zoneOf" in dialog) {
    const zone = view.entity(dialog.zoneOf)?.zones?.find(({ name }) => name === dialog.name);
    return zone ? <Dialog title={zone.title} onClose={close}><ZoneList play={play} zone={zone} /></Dialog> : null;
  }
  const described = view.entity(dialog.sheetOf);
  return described ? <Sheet play={play} actor={described} onClose={close} /> : null;
}

function touchHelp(hasMap: boolean): string {
  return joined(["Tap once to see what would happen, and again to do it.", hasMap && "Drag the map to look around, and pinch to zoom."], " ");
}

function keyHelp(hasMap: boolean): string {
  const moving = "Arrows, the numpad or h j k l y u b n move, or move the cursor. Drag the map to look around, and scroll to zoom.";
  const using = "Digits use skills and cards, and a, s and d items. [ and ] go through your actors or the targets. Enter confirms, and Esc goes back.";
  return joined([hasMap && moving, using], " ");
}

function Commands({ play, onClose }: { play: Play; onClose: () => void }) {
  const { view } = play;
  return (
    <Dialog title="Commands" onClose={onClose}>
      <p class="dim">{view.state.description}</p>
      <div class="match-list">
        {commandsOf(play).map((command) => (
          <Button
            key={command.label}
            aria-pressed={command.isPressed}
            {...pressing((byTouch) => {
              onClose();
              run(play, command, byTouch);
            })}
          >
            {command.label}
            <Key name={command.keys[0]} />
          </Button>
        ))}
      </div>
      <p class="dim small">{isByTouch() ? touchHelp(view.hasMap) : keyHelp(view.hasMap)}</p>
    </Dialog>
  );
}

function EndPhase({ play, onClose }: { play: Play; onClose: () => void }) {
  const { view } = play;
  const names = view.mine.filter((actor) => view.isDue(actor.id)).map((actor) => nameOf(view, actor));
  const end = () => {
    play.send({ kind: "end_turn" });
    onClose();
  };
  return (
    <Dialog title="End the turn?" onClose={onClose}>
      <p>Yet to act: {listText(names)}.</p>
      <div class="row">
        <Button kind="primary" onClick={end}>End it</Button>
        <Button onClick={onClose}>Play on</Button>
      </div>
    </Dialog>
  );
}
