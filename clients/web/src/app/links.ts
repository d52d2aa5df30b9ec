import { pathOf, type Route } from "./route";

let origin = location.origin;

/** Learns the server's `--public-url`. Without one, or an answer, links name the address that this page came from. */
export async function loadPublicUrl() {
  try {
    const settings = (await (await fetch("/settings.json")).json()) as { public_url?: string };
    origin = settings.public_url ?? origin;
  } catch {
    // A page that another web server hosts may have no settings.
  }
}

export function linkTo(route: Route): string {
  return origin + pathOf(route);
}

export function isOnlyForThisMachine(link: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(new URL(link).hostname);
}
