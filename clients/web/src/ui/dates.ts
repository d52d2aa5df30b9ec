import { timeText } from "fray-client/words";

/** "Mar 1, 9:40 PM", in the reader's own zone and manner. Another year is named. */
export function dateText(time: string): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { year, month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

/** "2d 23h left, until Mar 4, 9:40 PM". */
export function deadlineText(deadline: string): string {
  return `${timeText(Date.parse(deadline) - Date.now())} left, until ${dateText(deadline)}`;
}
