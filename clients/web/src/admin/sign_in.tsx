import { useState } from "preact/hooks";
import { Card } from "../entry/card";
import { Button, messageOf, TextField, useOneAtATime } from "../ui";
import { Api } from "./api";
import { Failure } from "./loading";

/** `onApi` is called again, with nothing, if the server stops taking the token. */
export function SignIn({ onApi }: { onApi: (api?: Api) => void }) {
  const [token, setToken] = useState("");
  const [error, setError] = useState<string>();
  const run = useOneAtATime();
  const signIn = async () => {
    const api = new Api(token.trim(), onApi);
    try {
      await api.health();
      onApi(api);
    } catch (failure) {
      setError(messageOf(failure));
    }
  };
  return (
    <Card title="Operator">
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(signIn);
        }}
      >
        <p class="dim">Give this server's admin token. The page forgets it when you close or reload the tab.</p>
        <TextField label="Admin token" type="password" value={token} onValue={setToken} required pattern="[ -~]+" title="ASCII letters, digits and signs" autocomplete="off" takesFocus />
        <Failure error={error} />
        <Button kind="primary" type="submit">
          Sign in
        </Button>
      </form>
    </Card>
  );
}
