import type { Client, Match } from "fray-client";
import { capitalised, turnText, verdict } from "fray-client/words";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTabTitle } from "../app/heading";
import { useChanges } from "../app/observable";
import { deviceStore } from "../app/storage";
import { attempt, Checkbox, toast } from "../ui";

// Only pages on HTTPS or on this machine may notify. Android has the class, but lets only a service worker use it.
const canNotify = "Notification" in window && isSecureContext && !navigator.userAgent.includes("Android");

function wantsNotifications(): boolean {
  return canNotify && deviceStore.get("notify") === "yes" && Notification.permission === "granted";
}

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
  useNotification(call, title);
  useNotification(hasStarted ? "The match has begun" : "", title, call !== "");
  return null;
}

function useNotification(text: string, body: string, isSaidAlready = false) {
  useLayoutEffect(() => {
    if (!text || isSaidAlready || document.hasFocus() || !wantsNotifications()) return;
    try {
      const notification = new Notification(text, { body, tag: "fray" });
      notification.onclick = () => focus();
      return () => notification.close();
    } catch {
      // A phone that poses as a desktop.
      return;
    }
  }, [text]);
}

export function NotificationSwitch() {
  const [isOn, setOn] = useState(wantsNotifications);
  if (!canNotify) return null;
  const change = async (wanted: boolean) => {
    setOn(wanted);
    deviceStore.set("notify", wanted ? "yes" : "no");
    if (!wanted || (await Notification.requestPermission()) === "granted") return;
    setOn(false);
    toast("Your browser blocks this site's notifications. Allow them in its settings.", "error");
  };
  return <Checkbox label="Notify me when it is my turn" value={isOn} onValue={(wanted) => attempt(change(wanted))} />;
}
