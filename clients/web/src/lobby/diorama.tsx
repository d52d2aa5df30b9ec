/** A small battlefield, drawn from a name, so that every pack has a picture of its own. */
export function Diorama({ name, pieces = 3 }: { name: string; pieces?: number }) {
  const roll = dice(name);
  const hue = roll(360);
  const cells = island(roll);
  let free = cells.filter((cell) => cell.kind === "ground");
  for (let piece = 0; piece < pieces; piece++) {
    const cell = free[roll(free.length)];
    if (!cell) break;
    cell.kind = piece % 2 === 0 ? "friend" : "foe";
    // One that stood right behind another would be hidden.
    free = free.filter(({ x, y }) => x - y !== cell.x - cell.y);
  }
  return (
    <svg class="diorama" viewBox="-130 -48 260 132" aria-hidden="true" style={{ "--hue": hue }}>
      {cells.map((cell) => (
        <Tile key={`${cell.x} ${cell.y}`} cell={cell} />
      ))}
    </svg>
  );
}

interface Cell {
  x: number;
  y: number;
  height: number;
  kind: "ground" | "water" | "tree" | "tower" | "friend" | "foe";
}

const side = 5;

function dice(name: string) {
  let state = 7;
  for (const letter of name) state = Math.imul(state, 31) + (letter.codePointAt(0) ?? 0);
  return (sides: number) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return Math.floor(((state >>> 0) / 2 ** 32) * sides);
  };
}

/** From back to front. What is tall stands at the back, where it hides nothing. */
function island(roll: (sides: number) => number): Cell[] {
  const cells: Cell[] = [];
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const atBack = x === 0 || y === 0;
      const kinds: Cell["kind"][] = atBack ? ["tree", "tree", "tower", "ground"] : ["ground", "ground", "ground", "water"];
      const kind = kinds[roll(kinds.length)] ?? "ground";
      cells.push({ x, y, kind, height: kind === "water" ? -3 : atBack ? 3 + 3 * roll(3) : 0 });
    }
  }
  return cells;
}

function Tile({ cell: { x, y, height, kind } }: { cell: Cell }) {
  const depth = 11 + height;
  const top = kind === "water" ? "water" : (x + y) % 2 === 0 ? "top" : "top-odd";
  return (
    <g transform={`translate(${(x - y) * 20} ${(x + y) * 9 - 12 - height})`}>
      <path class="diorama-left" d={`M-20 0L0 9v${depth}l-20-9z`} />
      <path class="diorama-right" d={`M20 0L0 9v${depth}l20-9z`} />
      <path class={`diorama-${top}`} d="M0-9l20 9L0 9l-20-9z" />
      {kind === "tree" && (
        <>
          <path class="diorama-leaves" d="M0-25l7 12H4l6 13L0 4l-10-4 6-13h-3z" />
          <path class="diorama-shade" d="M0-25l7 12H4l6 13L0 4z" />
        </>
      )}
      {kind === "tower" && (
        <>
          <path class="diorama-stone" d="M-9 0v-23l4 1v4l3 1v-4h4v4l3-1v-4l4-1V0L0 4z" />
          <path class="diorama-shade" d="M0 4v-25h2v4l3-1v-4l4-1V0z" />
          <path class="diorama-window" d="M-6-12l3 1v5l-3-1z" />
        </>
      )}
      {(kind === "friend" || kind === "foe") && (
        <path class={`diorama-${kind}`} d="M-7 1q7 5 14 0L3-11a5 5 0 1 0-6 0zM9-1v-21l2 5H9" />
      )}
    </g>
  );
}

export function packOf(scenario: string): string {
  return scenario.split("/")[0] ?? "";
}
