import { useState } from "preact/hooks";
import type { App, SignInScreen } from "../app/app";
import { currentRoute } from "../app/route";
import { Button, Icon, TextField, useOneAtATime } from "../ui";
import { Card } from "./card";

const explanations = {
  name: "Other players will see this name.",
  password: "This server needs a password. Ask whoever runs it.",
  jwt: "This server takes players with an account. Open it from your game's own site, or paste your token here.",
};

export function SignIn({ app, screen: { asks, error } }: { app: App; screen: SignInScreen }) {
  const [name, setName] = useState(app.identity.name);
  const [password, setPassword] = useState(app.identity.password);
  const [jwt, setJwt] = useState("");
  const run = useOneAtATime();
  const route = currentRoute();
  const isInvited = route.to === "play";
  const welcome = isInvited ? (route.seatCode ? "Bring your seat here" : "You are invited") : "Choose a name";
  return (
    <Card title={asks === "name" ? welcome : "Sign in"}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => app.signIn({ name: name.trim(), password, jwt: jwt.trim() }));
        }}
      >
        <p class="dim">{explanations[asks]}</p>
        {asks !== "jwt" && (
          <TextField label="Your name" value={name} onValue={setName} required pattern=".*\S.*" maxLength={128} autocomplete="nickname" enterkeyhint="go" takesFocus={asks === "name"} />
        )}
        {asks === "password" && (
          <TextField label="Password" type="password" value={password} onValue={setPassword} required autocomplete="current-password" takesFocus />
        )}
        {asks === "jwt" && <TextField label="Token" type="password" value={jwt} onValue={setJwt} required autocomplete="off" takesFocus />}
        {error && (
          <p class="entry-error" role="alert">
            <Icon name="warning" />
            {error}
          </p>
        )}
        <Button kind="primary" type="submit" icon="swords">
          {isInvited ? "Join the match" : "Enter"}
        </Button>
        {app.client && (
          <>
            <p class="dim small">Another name is another player. Your matches stay with the old name.</p>
            <Button kind="quiet" onClick={() => app.go(route)}>
              Cancel
            </Button>
          </>
        )}
      </form>
    </Card>
  );
}
