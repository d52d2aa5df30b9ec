import { joined, titleOr } from "fray-client/words";

interface Standing {
  status: string;
  paused?: boolean;
  winner?: string | null;
  reason?: string;
}

/** "Running", "Team red won (last team)". */
export function standingText({ status, paused, winner, reason }: Standing): string {
  if (status === "waiting") return "Waiting for players";
  if (status === "running") return paused ? "Paused" : "Running";
  return joined([winner ? `Team ${winner} won` : "Draw", reason && `(${titleOr(undefined, reason)})`], " ");
}
