import { useLayoutEffect, useState } from "preact/hooks";

/** What the part of the address after `#` asks for. */
export type Place = { to: "matches" | "marks" | "server" } | { to: "match"; code: string } | { to: "watch"; code: string; step?: number };

export function hashOf(place: Place): string {
  if (!("code" in place)) return `#${place.to}`;
  const step = place.to === "watch" && place.step !== undefined ? `&step=${place.step}` : "";
  return `#${place.to}=${encodeURIComponent(place.code)}${step}`;
}

function currentPlace(): Place {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [watched, shown, step] = [parts.get("watch"), parts.get("match"), parts.get("step") ?? ""];
  if (watched) return { to: "watch", code: watched, step: /^\d{1,15}$/.test(step) ? Number(step) : undefined };
  if (shown) return { to: "match", code: shown };
  return { to: parts.has("marks") ? "marks" : parts.has("server") ? "server" : "matches" };
}

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace);
  useLayoutEffect(() => {
    const read = () => setPlace(currentPlace());
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  return place;
}
