import type { MatchInfo, State } from "fray-client";

export interface Seated {
  seat: number;
  name: string;
  /** The id. A seat that is only kept for someone has none. */
  player?: string;
  connected?: boolean;
}

export interface FoundMatch extends MatchInfo {
  players: Seated[];
  created: string;
  changed: string;
  steps: number;
  marks: number;
}

export interface Inspection {
  steps: number;
  paused: boolean;
  spectators: number;
  players: Required<Seated>[];
  /** It is the state as a recording has it, without titles. */
  state: Pick<State, "scenario" | "status" | "winner" | "reason"> & { entities: { team?: string }[] };
}

export interface Mark {
  match: string;
  scenario: string;
  step: number;
  time: string;
  name: string;
  note: string;
}

export interface Ban {
  player: string;
  until?: string;
}

export interface Health {
  ready: boolean;
  trouble?: string;
  started: string;
  connections: number;
  matches_in_memory: number;
  memory_bytes: number;
  memory_budget_bytes: number;
  store_bytes: number;
  busy_percent: number;
  other_nodes: number;
}

/** Empty ones are left out. */
export type Query = Record<string, string | undefined>;

export interface Page<Item> {
  items: Item[];
  next?: string;
}

/** The admin routes. The token is only here, in memory, and goes only into a header. */
export class Api {
  readonly #token: string;

  constructor(
    token: string,
    private readonly onRefused: () => void,
  ) {
    this.#token = token;
  }

  async matches(query: Query): Promise<Page<FoundMatch>> {
    const { matches, next } = await this.#json<{ matches: FoundMatch[]; next?: string }>("GET", ["matches"], query);
    return { items: matches, next };
  }

  async marks(query: Query): Promise<Page<Mark>> {
    const { marks, next } = await this.#json<{ marks: Mark[]; next?: string }>("GET", ["marks"], query);
    return { items: marks, next };
  }

  inspect(code: string): Promise<Inspection> {
    return this.#json("GET", ["matches", code]);
  }

  async recording(code: string): Promise<Blob> {
    return (await this.#call("GET", ["matches", code, "recording"])).blob();
  }

  end(code: string, winner: string): Promise<unknown> {
    return this.#json("POST", ["matches", code, "end"], { winner });
  }

  /** 0 minutes lift a kick or a ban. */
  kick(player: string, minutes: number): Promise<unknown> {
    return this.#json("POST", ["players", player, "kick"], { minutes: String(minutes) });
  }

  ban(player: string): Promise<unknown> {
    return this.#json("POST", ["players", player, "ban"]);
  }

  async bans(): Promise<Ban[]> {
    return (await this.#json<{ bans: Ban[] }>("GET", ["bans"])).bans;
  }

  health(): Promise<Health> {
    return this.#json("GET", ["health"]);
  }

  /** For one `hello`, after which the connection may watch any match. */
  async ticket(): Promise<string> {
    return (await this.#json<{ token: string }>("POST", ["ticket"])).token;
  }

  async #json<Answer>(method: string, path: string[], query?: Query): Promise<Answer> {
    return (await this.#call(method, path, query)).json() as Promise<Answer>;
  }

  async #call(method: string, path: string[], query: Query = {}): Promise<Response> {
    const url = new URL(`/v1/admin/${path.map(encodeURIComponent).join("/")}`, location.origin);
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
    const response = await fetch(url, { method, headers: { Authorization: `Bearer ${this.#token}` }, cache: "no-store" }).catch(() => {
      throw new Error("the server cannot be reached");
    });
    if (response.ok) return response;
    if (response.status === 401) {
      this.onRefused();
      throw new Error("that is not this server's admin token");
    }
    // A proxy may answer in its own way.
    const { message } = (await response.json().catch(() => ({}))) as { message?: string };
    throw new Error(message ?? `the server answered with status ${response.status}`);
  }
}
