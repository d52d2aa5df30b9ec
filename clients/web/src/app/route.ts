/** What the address asks for. Only the match's code is in the path; a browser never sends the fragment. */
export type Route =
  | { to: "lobby" }
  | { to: "play"; code: string; seat?: number; ticket?: string; seatCode?: string }
  | { to: "spectate"; code: string }
  | { to: "watch"; code: string; step?: number; view?: string };

export function parseRoute({ pathname, hash }: { pathname: string; hash: string }): Route {
  const code = /^\/m\/([^/]+)/.exec(pathname)?.[1]?.toUpperCase();
  if (!code) return { to: "lobby" };
  const parts = new URLSearchParams(hash.slice(1));
  if (parts.has("spectate")) return { to: "spectate", code };
  if (parts.has("watch")) {
    const step = parts.get("step") ?? "";
    return { to: "watch", code, step: /^\d{1,15}$/.test(step) ? Number(step) : undefined, view: parts.get("view") ?? undefined };
  }
  return { to: "play", code, ticket: parts.get("ticket") ?? undefined, seatCode: parts.get("seat") ?? undefined };
}

/** It leaves out every secret. */
export function pathOf(route: Route): string {
  if (route.to === "lobby") return "/";
  const path = `/m/${route.code}`;
  if (route.to === "play") return path;
  if (route.to === "spectate") return `${path}#spectate`;
  const step = route.step === undefined ? "" : `&step=${route.step}`;
  const view = route.view ? `&view=${encodeURIComponent(route.view)}` : "";
  return `${path}#watch${step}${view}`;
}

/** The history's entry holds the whole route, so a reload keeps what the address bar no longer shows. */
export function currentRoute(): Route {
  return (history.state as Route | null) ?? parseRoute(location);
}

export function replaceRoute(route: Route) {
  history.replaceState(route, "", pathOf(route));
}

/** Only going between the lobby and a match adds to the history, so Back leaves a match however one came to it. */
export function moveToRoute(route: Route) {
  if ((currentRoute().to === "lobby") === (route.to === "lobby")) replaceRoute(route);
  else history.pushState(route, "", pathOf(route));
}
