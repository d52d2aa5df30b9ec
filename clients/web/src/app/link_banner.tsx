import type { Client } from "fray-client";
import { useLayoutEffect, useReducer } from "preact/hooks";

/** Says so while the client reconnects. */
export function LinkBanner({ client }: { client: Client | undefined }) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => client?.on("link", () => redraw(undefined)), [client]);
  return (
    <div role="status">
      {client?.link === "reconnecting" && (
        <p class="app-banner app-banner-bad">
          <span class="app-spinner" />
          Reconnecting…{client.match?.seat !== undefined && " Your seat is kept."}
        </p>
      )}
    </div>
  );
}
