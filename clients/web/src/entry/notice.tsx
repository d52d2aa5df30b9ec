import type { App, NoticeScreen } from "../app/app";
import { Button } from "../ui";
import { Card } from "./card";

export function Notice({ app, screen: { title, text, offer } }: { app: App; screen: NoticeScreen }) {
  return (
    <Card title={title}>
      <p class="dim">{text}</p>
      <div class="button-row">
        {offer && (
          <Button kind="primary" onClick={() => app.go(offer.route)}>
            {offer.label}
          </Button>
        )}
        <Button onClick={() => app.go({ to: "lobby" })}>Go to the lobby</Button>
      </div>
    </Card>
  );
}
