const MOST_LINES = 200;

export interface Said {
  /** A spectator has none. */
  seat?: number;
  name: string;
  text: string;
  team?: boolean;
  /** Only of a line that was said while the client did not listen. */
  time?: string;
}

export function withLine(lines: readonly Said[], line: Said): readonly Said[] {
  return [...lines, line].slice(-MOST_LINES);
}

/** A snapshot has only the players' latest lines. To replace the list with it would lose the older ones, and spectators'. */
export function withMissedLines(lines: readonly Said[], kept: readonly Said[]): readonly Said[] {
  let known = 0;
  for (const { seat, text } of lines) {
    if (kept[known]?.seat === seat && kept[known]?.text === text) known++;
  }
  return known === kept.length ? lines : [...lines, ...kept.slice(known)].slice(-MOST_LINES);
}
