import { isSeatCode } from "fray-client";
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { parseRoute, type Route } from "../app/route";
import { Button, TextField, toast } from "../ui";

/** Takes a match's code, a seat's code or a whole link. */
function routeFor(typed: string): Route {
  const link = /(\/m\/[^#?\s]+)[^#]*(#\S*)?/.exec(typed);
  if (link) return parseRoute({ pathname: link[1] ?? "", hash: link[2] ?? "" });
  const letters = typed.normalize("NFKC").replace(/[^a-z0-9]/gi, "").toUpperCase();
  if (!letters) return { to: "lobby" };
  // A seat's code begins with its match's. The rest is secret, and must stay out of the path.
  return { to: "play", code: letters.slice(0, 8), seatCode: isSeatCode(letters) ? letters : undefined };
}

export function JoinForm({ app }: { app: App }) {
  const [typed, setTyped] = useState("");
  const open = (watches: boolean) => {
    const route = routeFor(typed);
    if (route.to === "lobby") toast("Type the code that your friend sees, such as K7Q2M9XA.", "error");
    else app.go(watches ? { to: "spectate", code: route.code } : route);
  };
  return (
    <form
      class="lobby-join"
      onSubmit={(event) => {
        event.preventDefault();
        open(false);
      }}
    >
      <TextField label="Have a code?" value={typed} onValue={setTyped} autocomplete="off" autocapitalize="characters" spellcheck={false} />
      <Button kind="primary" type="submit">
        Join
      </Button>
      <Button onClick={() => open(true)}>Watch</Button>
    </form>
  );
}
