import { useState } from "preact/hooks";
import { deviceStore } from "../app/storage";
import { attempt, Checkbox, toast } from "../ui";

// Only pages on HTTPS or on this machine may notify. Android has the class, but lets only a service worker use it.
const canNotify = "Notification" in window && isSecureContext && !navigator.userAgent.includes("Android");

function wantsNotifications(): boolean {
  return canNotify && deviceStore.get("notify") === "yes" && Notification.permission === "granted";
}

/** Only if the player has asked for it, and is looking elsewhere. A match has one notification at a time. */
export function notify(code: string, text: string, body: string, onClick?: () => void): Notification | undefined {
  if (document.hasFocus() || !wantsNotifications()) return undefined;
  try {
    const notification = new Notification(text, { body, tag: `fray.${code}` });
    notification.onclick = () => {
      focus();
      notification.close();
      onClick?.();
    };
    return notification;
  } catch {
    // A phone that poses as a desktop.
    return undefined;
  }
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
