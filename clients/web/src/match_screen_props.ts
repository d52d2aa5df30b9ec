import type { Client } from "fray-client";
import type { ComponentChildren } from "preact";

/**
 * What the page's frame gives to `MatchScreen`. It is mounted anew for each match, once that has a snapshot and is
 * past its waiting room, inside the page's <main>, in a box that it should fill. The frame has the <h1>.
 */
export interface MatchScreenProps {
  /** Follows the match. The screen listens to it, and sends commands, previews, pings and hurries through it. */
  client: Client;
  /** A replay has no seat, and may jump to any step. */
  mode: "play" | "spectate" | "replay";
  /** The chat and menu buttons, for the end of the screen's top bar. */
  menu: ComponentChildren;
  /** The chat's lines and field, for a side panel where there is room. Null in a replay. */
  chat: ComponentChildren;
  /** Rematch, replay and leave buttons, to show with the result. Null until the match is over, and in a replay. */
  ending: ComponentChildren;
}
