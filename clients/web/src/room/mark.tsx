import type { Match } from "fray-client";
import { useState } from "preact/hooks";
import { Button, Dialog, mostLetters, TextField, toast, useOneAtATime } from "../ui";

export const markLabel = "Something went wrong here";

export function MarkDialog({ match, close }: { match: Match; close: () => void }) {
  const [note, setNote] = useState("");
  const run = useOneAtATime();
  const place = match.playback ? `step ${match.playback.step}` : "this moment";
  const send = async () => {
    await match.mark(note.trim());
    close();
    toast("Marked. Thank you.");
  };
  return (
    <Dialog title={markLabel} onClose={close}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(send);
        }}
      >
        <p class="dim">Whoever runs this server can then watch {place} again, with your name and note. Other players are not told.</p>
        <TextField label="What happened? (optional)" value={note} onValue={setNote} maxLength={mostLetters} autocomplete="off" enterkeyhint="send" data-first-focus />
        <Button kind="primary" type="submit" icon="warning">
          Mark {place}
        </Button>
      </form>
    </Dialog>
  );
}
