import type { Client, Match } from "fray-client";
import { capitalised, turnText, verdict } from "fray-client/words";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useTabTitle } from "../app/heading";
import { useChanges } from "../app/observable";
import { notify } from "../turns/notifications";

/** Why the player is needed now, if they are. */
function callFor(match: Match): string {
  if (match.seat === undefined || match.paused || match.state.status !== "running") return "";
  if (match.hurryOf(match.seat)) return "Your team is waiting";
  return match.isMyTurn && !match.inRealTime ? "Your turn" : "";
}

function situation(client: Client, match: Match): string {
  if (client.link === "reconnecting") return "Reconnecting";
  if (match.playback) return "Replay";
  if (match.state.status === "finished") return verdict(match).text;
  const call = callFor(match);
  return call ? `● ${call}` : turnText(match);
}

/** Keeps the tab's title, and notifies a player who is looking elsewhere. It draws nothing. */
export function Attention({ client, match }: { client: Client; match: Match }) {
  useChanges(match);
  const title = capitalised(match.state.title);
  useTabTitle(`${situation(client, match)} · ${title}`);

  const beganWaiting = useRef(match.state.status === "waiting").current;
  const hasStarted = beganWaiting && match.state.status !== "waiting";
  const call = callFor(match);
  useNotification(match, call);
  useNotification(match, hasStarted ? "The match has begun" : "", call !== "");
  return null;
}

function useNotification(match: Match, text: string, isSaidAlready = false) {
  useLayoutEffect(() => {
    if (!text || isSaidAlready) return;
    const notification = notify(match.code, text, capitalised(match.state.title));
    return () => notification?.close();
  }, [text]);
}
