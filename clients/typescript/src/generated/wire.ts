// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** The protocol's version. */
export type Version = 1;

/** Comes first, with a `name` or a `token`. */
export interface HelloRequest {
  type: "hello";
  protocol: Version;
  name?: string;
  /** From an earlier `hello`, a JWT from your game's backend, or an operator's ticket. */
  token?: string;
  /** For a server that has one. */
  password?: string;
  heartbeat?: boolean;
  presence?: boolean;
  /** Asks for `your_turn` messages. */
  turns?: boolean;
  /** With `false`, your seat's updates have no `legal` event. */
  legal?: boolean;
  /** With `false`, they have no `order` event. */
  order?: boolean;
}

/** Lists what can be played. */
export interface ScenariosRequest {
  type: "scenarios";
  after?: string;
  limit?: number;
}

/** Text, which a client may also write as a whole number. */
export type Seed = Json;

/** A turn timer. */
export interface Timer {
  turn_ms: number;
  bank_ms?: number;
  /** By default the scenario's, or else `wait`. */
  on_expiry?: "wait" | "bot";
}

/** A JSON object, which the server checks against the scenario. */
export type Setup = Json;

/**
 * Makes a match, but takes no seat. The answer's `match` is the code to give to friends, and is not
 * case-sensitive.
 */
export interface CreateRequest {
  type: "create";
  /** `pack/name`, or a name that only one pack has. */
  scenario: string;
  /**
   * Text or a whole number; `42` and `"42"` are the same. The state then says `"seeded":true`. Without it the seed
   * is a secret.
   */
  seed?: Seed;
  /** Lists the match. By default it is private, and found only by its code. */
  public?: boolean;
  /** Bots play this many of the last seats; 0 by default. With all of them, spectate to watch them play. */
  bots?: number;
  /** The kind of its bots and stand-ins; by default the server's. */
  bot_kind?: "basic" | "quick" | "search" | "deep" | "pack";
  /** In place of the scenario's; see Time. */
  timer?: Timer;
  /** A draw after this many turns of seats, in place of the scenario's limit. */
  turn_limit?: number;
  /** True by default. A match in which `quick_match` gave a seat is not. */
  pausable?: boolean;
  /** An object that changes or adds spawns, if the scenario has `player_setup`. */
  setup?: Setup;
}

/** Takes your own seat, or else the one that a backend's `ticket` is for, or `seat`, or the lowest free one. */
export interface JoinRequest {
  type: "join";
  match: string;
  class?: string;
  seat?: number;
  ticket?: string;
}

/** Watches without a seat. */
export interface SpectateRequest {
  type: "spectate";
  match: string;
}

/** Sends a fresh snapshot. */
export interface ViewRequest {
  type: "view";
}

export type ActionKind = "move" | "wait" | "cast" | "cancel" | "use" | "attack" | "pick_up" | "drop" | "stairs" |
  "choose" | "end_turn" | "travel" | "rest" | "hold" | "withdraw" | "explore" | "follow" | "put" | "give" | "march";

export type Direction = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";

/** `[x, y]`, with north towards y = 0. */
export type Cell = [number, number];

/** Cells side by side: `[x, y, length]`. */
export type Run = [number, number, number];

/** What an actor does; see Actions. A client can send back a legal one whose `kind` it does not know. */
export interface Action {
  kind: ActionKind;
  dir?: Direction;
  slot?: number;
  item?: string;
  actor?: number;
  target?: number;
  at?: Cell;
  option?: number;
  slots?: number[];
  aim?: Direction;
  /** In `legal`, the cells of which the command must name one as `at`. */
  cells?: Run[];
  /** The zone in which the `item` lies, if not the bag. */
  zone?: string;
  /** Its place there, from 0. Without it, the first of that name is meant. */
  index?: number;
  /** A zone, or `bag`. */
  into?: string;
}

/** Acts for your seat. `match` and `tick` say what it was meant for. */
export interface CommandRequest {
  type: "command";
  seq: number;
  action: Action;
  match?: string;
  tick?: number;
  queue?: boolean;
}

/** Does nothing but answer. */
export interface PingRequest {
  type: "ping";
}

/** Lists public matches that are not over or abandoned, newest first. */
export interface MatchesRequest {
  type: "matches";
  /** Lists instead all in which a seat is yours or kept for you. */
  mine?: boolean;
  scenario?: string;
  status?: "waiting" | "running" | "finished";
  after?: string;
  limit?: number;
  /**
   * Lists only that one, whatever the other fields say, if you could take a new seat in it. You can then choose a
   * class first.
   */
  match?: string;
}

/** Joins a public match whose players are connected and waiting, or else opens one. */
export interface QuickMatchRequest {
  type: "quick_match";
  scenario: string;
  class?: string;
}

/** Chooses whom to play, before the start. An empty name is the seat's own actor. */
export interface ChooseClassRequest {
  type: "choose_class";
  class: string;
}

/**
 * Starts before every seat is taken: with bots in the empty ones, or else without their actors, if `min_seats`
 * are there. It is for the creator or, while the creator is away, any player.
 */
export interface StartRequest {
  type: "start";
  bots?: boolean;
}

/**
 * Stops following. Before the start it frees your seat. After it the seat stays yours, and if others are playing
 * without a turn timer, a bot stands in until you join again.
 */
export interface LeaveRequest {
  type: "leave";
}

/** Gives up for good. You still see what your team sees. */
export interface ResignRequest {
  type: "resign";
}

/** Stops commands, bots and clocks. */
export interface PauseRequest {
  type: "pause";
}

/** Ends a pause. Any player may send it. */
export interface ResumeRequest {
  type: "resume";
}

/**
 * Once the match is over, joins a new one on the same terms, with the server's current pack, a fresh seed and
 * each seat and class kept for its player. `not_found` if the scenario has been withdrawn.
 */
export interface RematchRequest {
  type: "rematch";
  /** In place of the one that you played. An empty name is the seat's own actor. */
  class?: string;
}

/**
 * Goes to everyone who follows, or to your team. Spectators reach only each other until the match is over. The
 * players' latest lines are kept.
 */
export interface ChatRequest {
  type: "chat";
  text: string;
  team?: boolean;
}

/** Downloads a finished match, for its players and its creator. The parts' texts, joined, are a `.fray` file. */
export interface RecordingRequest {
  type: "recording";
  match?: string;
  after?: string;
}

/**
 * Downloads the followed match's PNG image. The parts' texts, joined, are its base64. The state's `tileset`
 * describes it.
 */
export interface TilesetRequest {
  type: "tileset";
  after?: string;
}

/**
 * Opens a finished match, or a recording that the operator loaded, by its code. The server of `fray replay
 * watch` needs no `match`. Sends a snapshot.
 */
export interface WatchRequest {
  type: "watch";
  match?: string;
  step?: number;
  team?: string;
}

/** Goes to that step, or changes the view, and sends a snapshot. What is left out stays. */
export interface SeekRequest {
  type: "seek";
  step?: number;
  team?: string;
}

/** Goes on by `count` steps, 1 by default, or until the tick is reached. Sends their updates. */
export interface StepRequest {
  type: "step";
  count?: number;
  until_tick?: number;
}

/** Starts a live match from the current step, and joins it. */
export interface ForkRequest {
  type: "fork";
  seat?: number;
  bots?: boolean;
}

/** Calls a teammate whom you wait for. Unless they act in time, a bot stands in. */
export interface HurryRequest {
  type: "hurry";
  seat: number;
}

/** Points a cell out to your team. It counts as a line of chat, and is not stored. */
export interface PingCellRequest {
  type: "ping_cell";
  at: Cell;
}

/** Gives the secret with which you carry your seat to another machine. */
export interface SeatCodeRequest {
  type: "seat_code";
}

/** Takes over the seat that the code is for, and joins its match. */
export interface ClaimSeatRequest {
  type: "claim_seat";
  seat_code: string;
}

/** Asks what an action would do, and changes nothing. It gets the error that the command would get. */
export interface PreviewRequest {
  type: "preview";
  action: Action;
  every_aim?: boolean;
  queue?: boolean;
}

/** Asks where the enemies in sight could strike in their next turns, and changes nothing. */
export interface ThreatsRequest {
  type: "threats";
}

/** Tells the server's operator that something went wrong here. It is for a match's players. */
export interface MarkRequest {
  type: "mark";
  note?: string;
  /** By default the one that you follow. */
  match?: string;
  /** Of a finished match; by default the latest. */
  step?: number;
}

/** An entry of a scenario's `classes`. */
export interface ClassInfo {
  name: string;
  title: string;
  description: string;
}

/** An entry of `scenarios`. */
export interface ScenarioInfo {
  name: string;
  title: string;
  description: string;
  seats: number;
  min_seats: number;
  late_join: boolean;
  classes: ClassInfo[];
  pack_title?: string;
}

/** An entry of `players`. */
export interface Player {
  seat: number;
  name: string;
}

/** An entry of `matches`. */
export interface MatchInfo {
  match: string;
  scenario: string;
  title: string;
  status: "waiting" | "running" | "finished";
  seats: number;
  /** How many a newcomer could take. */
  free_seats: number;
  players: Player[];
  created?: string;
  /** This and the rest come with `mine`. */
  changed?: string;
  seat?: number;
  your_turn?: boolean;
  turns?: number[];
  deadline?: string;
  paused?: boolean;
  result?: "won" | "lost" | "draw";
  winner?: string;
  reason?: string;
}

/** An actor whom a previewed action may reach. */
export interface Recipient {
  id: number;
  /** Its HP afterwards. */
  least_hp: number;
  most_hp: number;
  /** The titles of those that it may gain. */
  statuses?: string[];
}

/** All the changes of HP of one kind that one actor may cause another in a previewed action. */
export interface Blow {
  by?: number;
  target: number;
  effect: "damage" | "drain" | "heal" | "revive";
  /** As in a factor: `counter` for a counter-blow, `reaction` for thorns. */
  source: string;
  /** The percentage of each roll to hit, if there is one. */
  hit?: number;
  /** The same for a critical hit. */
  critical?: number;
  /** The sum, if any of it lands: after modifiers and shields, and before the target's HP caps it. */
  least: number;
  most: number;
  /** It lands whatever the dice say. */
  certain?: boolean;
}

/** What an action would do. */
export interface Preview {
  action: Action;
  /** Those that it covers. */
  cells?: Run[];
  /** The way of the actor, or of its first shot. */
  path?: Cell[];
  recipients?: Recipient[];
  /** In order, with counter-blows and reactions. */
  blows?: Blow[];
  /** It takes effect later, and this is what it would do if nothing changed until then. */
  delayed?: boolean;
  /** It depends on something hidden, or on more rolls than were tried, so a result may lie outside its ranges. */
  uncertain?: boolean;
}

/** What one enemy could reach in its next turn. */
export interface Threat {
  id: number;
  /** Where it could stand. */
  moves: Run[];
  /** Those that it could aim at from there. */
  cells: Run[];
}

/** A request was accepted. Which fields it has depends on the request. */
export interface OkMessage {
  type: "ok";
  id?: Json;
  player?: string;
  token?: string;
  match?: string;
  seat?: number;
  next_seq?: number;
  duplicate?: boolean;
  scenarios?: ScenarioInfo[];
  matches?: MatchInfo[];
  /** A part of a download. */
  text?: string;
  /** Asks for the next page or part, when sent as `after`. The last has none. */
  next?: string;
  protocol?: number;
  heartbeat_ms?: number;
  seat_code?: string;
  preview?: Preview;
  previews?: Preview[];
  threats?: Threat[];
  /** The `threats` were too much work, and the furthest enemies are left out. */
  partial?: boolean;
}

/** Why a request is refused. Later versions may add codes. */
export type ErrorCode = "bad_json" | "bad_request" | "unsupported_protocol" | "too_large" | "rate_limited" |
  "unauthorized" | "kicked" | "not_found" | "match_full" | "match_damaged" | "wrong_status" | "paused" | "bad_seq" |
  "stale" | "not_your_turn" | "illegal_action" | "cancel_refused" | "unavailable";

/** A request was refused. */
export interface ErrorMessage {
  type: "error";
  id?: Json;
  code: ErrorCode;
  message: string;
}

/** What the pack says of a thing. */
export interface Labels {
  title: string;
  description?: string;
  meta?: Json;
}

/** The pack's sprites. */
export interface Tileset {
  /** The PNG file's SHA-256 in hexadecimal, to cache it by. */
  hash: string;
  /** A sprite's width and height. */
  tile: Cell;
  /** A sprite for each character of `map`. */
  terrain: Record<string, number>;
}

/** The seat that must choose, and its actor. */
export interface Turn {
  seat: number;
  /** Left out in another team's turn under fog, and in another seat's under simultaneous turns. */
  actor?: number;
  /** The seat must answer that actor's first prompt, even if the actor is dead. */
  required?: boolean;
  /** While several have yet to act, it lists them. */
  actors?: number[];
}

export type Ending = "last_team" | "all_dead" | "stalemate" | "goal" | "survived" | "turn_limit" | "resigned" | "ended"
  | "script";

export type Control = "player" | "bot" | "absent" | "entering" | "resigned";

/** What a seat has queued, holds and has under way, all as actions. */
export interface Orders {
  seat: number;
  queue: Action[];
  held?: Action;
  /** Under simultaneous turns, what it has sealed for this round. */
  choices?: Action[];
  /** Its `travel`, `rest`, `explore` and `follow` orders. */
  errands: Action[];
}

/** A floor's place in `map`. */
export interface Floor {
  at: Cell;
  size: Cell;
}

/** In cells. Only an object's or a marker's has fractions. */
export type Point = [number, number];

/** An object of a Tiled map that is for your client. Places are in cells of `map`. */
export interface Marker {
  floor: number;
  /** Tiled's, and unique on its floor. */
  id: number;
  class: string;
  name: string;
  shape: "rectangle" | "ellipse" | "point" | "polygon" | "polyline";
  /** The top left of its bounds. */
  at: Point;
  size: Point;
  /** The corners of a polygon, a polyline or a rotated shape. */
  points?: Point[];
  /** An object of its custom properties. */
  properties: Json;
}

/** How to draw a thing. */
export interface Look extends Labels {
  glyph: string;
  color?: string;
  sprite?: number;
}

/** What one modifier did to a factor. */
export interface Modification {
  /** Of the status, item, actor, stat, damage type or scenario that has it. */
  name: string;
  title?: string;
  does: "redirect" | "replace" | "add" | "multiply" | "stop" | "absorb";
  /** What was left after it, rounded down. */
  amount: number;
}

/** One change to HP in the open turn. */
export interface Factor {
  effect: "damage" | "drain" | "heal" | "revive" | "max_hp";
  source: string;
  /** The source's. */
  name?: string;
  title?: string;
  by?: number;
  slot?: number;
  /** The type of damage. */
  type?: string;
  critical?: boolean;
  asked: number;
  /** By shields. */
  absorbed?: number;
  /** By invincibility, or by a modifier that stops it. */
  blocked?: boolean;
  applied: number;
  /** The HP after it. */
  hp: number;
  /** Those that changed it and that the viewer may know of, in order. */
  modifiers?: Modification[];
}

/** A status that an actor has. */
export interface Status extends Look {
  name: string;
  /** How many are left. */
  turns?: number;
  stacks: number;
  shield?: number;
  harmful?: boolean;
  trait?: boolean;
}

export type Targeting = "self" | "ally" | "enemy" | "corpse" | "cell" | "direction" | "reserve";

/** What a skill or an item covers. */
export interface Area {
  shape: string;
  size: number;
}

/** A skill that has been cast and has yet to take effect. */
export interface Windup {
  slot: number;
  skill: string;
  title?: string;
  /** The tick on which it does. */
  fires: number;
  /** What it is aimed at. */
  target: Targeting;
  at?: Cell;
  dir?: Direction;
  range?: number;
  area?: Area;
}

/** A stat, a resource, or a part of a price. */
export interface Quantity extends Labels {
  name: string;
  value: number;
  /** Of a resource. */
  max?: number;
}

/** A variable that the pack declares, and that the viewer may see. */
export interface Variable extends Labels {
  name: string;
  /** A whole number, a text, or a list of those. */
  value: Json;
}

/** A skill in its slot, an item, or a stack of like items. */
export interface Ability extends Look {
  name: string;
  cost: number;
  /** What it is aimed at. */
  target: Targeting;
  range: number;
  area?: Area;
  price?: Quantity[];
  cooldown?: number;
  timing?: string;
  windup?: number;
  cancellable?: boolean;
  /** Of items. */
  count?: number;
  tags?: string[];
  /** An item's own. */
  variables?: Variable[];
  /** An item that cannot be used. */
  passive?: boolean;
  /** In a simultaneous round, the highest goes first. */
  priority?: number;
}

/** A place where an actor keeps items, such as a hand, a pile or a weapon slot. */
export interface Zone extends Labels {
  name: string;
  count: number;
  capacity?: number;
  /** What lies there can be used. */
  usable?: boolean;
  /** What lies there works on its holder. */
  in_force?: boolean;
  /** Its holder can put items in and take them out. */
  manual?: boolean;
  /** The viewer gets only the count. */
  hidden?: boolean;
  /** From the top. */
  items?: Ability[];
}

/** One answer to a prompt. */
export interface Option extends Labels {
  price?: Quantity[];
  /** The one in reserve whom it stands for. */
  actor?: number;
}

/** A choice or a shop that waits for an actor. */
export interface Prompt extends Labels {
  name: string;
  shop: boolean;
  /** Its seat can do nothing else until it has answered. */
  required?: boolean;
  options: Option[];
}

/** An actor, an object or an item on the ground, as one viewer knows it. */
export interface Entity extends Look {
  id: number;
  type: "actor" | "object" | "item";
  /** Its name in the pack. */
  kind: string;
  team?: string;
  /** The seat that plays it. */
  seat?: number;
  /** Its top left. */
  at: Point;
  /** Its width and height. */
  size: Cell;
  /** It is at `at + velocity × (tick − since)`, in cells with up to three decimals. */
  velocity?: Point;
  since?: number;
  count?: number;
  /** Its glyph once it is dead. */
  corpse?: string;
  /** Its sprite once it is dead. */
  corpse_sprite?: number;
  /** Where it last moved from. */
  previous?: Cell;
  /** Actors with the same one share their HP and ledger. */
  pool?: number;
  hp?: number;
  max_hp?: number;
  alive?: boolean;
  /** What the open turn has done to its HP, in order. */
  ledger?: Factor[];
  speed?: number;
  statuses?: Status[];
  windups?: Windup[];
  zones?: Zone[];
  /** An object or an item has them too. */
  variables?: Variable[];
  /** What a backend calls it. */
  ref?: string;
  /** By slot. */
  skills?: Ability[];
  /** For each slot, how many of the actor's turns must close before it can be cast. */
  cooldowns?: number[];
  /** The slots that were cast in the open turn. */
  active?: number[];
  /** Its bag. */
  items?: Ability[];
  stats?: Quantity[];
  resources?: Quantity[];
  level?: number;
  experience?: number;
  /** The experience that the next level takes, or 0 at the last. */
  next_level?: number;
  kills?: number;
  /** `choose` answers the first. */
  prompts?: Prompt[];
  /** It is off the field, and its `at` means nothing. */
  reserve?: boolean;
}

/** A kind of terrain that the pack defines. Its `glyph` is its character in `map`. */
export interface Terrain extends Look {
  name: string;
  /** Of entering it, where floor costs 1. */
  cost: number;
  /** Any of `walking`, `sight` and `shots`. */
  blocks?: string[];
}

/** A match as one viewer knows it. */
export interface State extends Labels {
  /** `pack/name`. The labels are the scenario's. */
  scenario: string;
  /** The pack's own `meta`. */
  pack_meta?: Json;
  tileset?: Tileset;
  /** From the scenario. */
  seats: number;
  /** From the scenario. */
  victory: "last_team" | "none" | "goal" | "survive";
  /** From the scenario. */
  survive_ticks?: number;
  /** With one, the match runs in real time. */
  tick_rate?: number;
  /** How many the scenario has. */
  waves?: number;
  /** Its creator chose the seed. */
  seeded: boolean;
  /** The viewer's, if it has a seat. */
  team?: string;
  status: "waiting" | "running" | "finished";
  tick: number;
  /** How many have come. */
  wave?: number;
  awaits_continue?: boolean;
  /** The viewer's own open turn or, if it has none, the one that it waits for. Null while no seat must choose. */
  turn: Turn | null;
  /** Once finished: a team or null. */
  winner?: string | null;
  /** Once finished: why. */
  reason?: Ending;
  /** One for each seat. */
  controls: Control[];
  /** One for each seat of the viewer's team or, under simultaneous turns, only for its own. */
  orders: Orders[];
  /** Rows of tiles, with a space for the unknown. Empty in a battle without a map, and before a secret start. */
  map: string[];
  /** They lie one below another in `map`, so a cell needs no third number. */
  floors: Floor[];
  /** Those that the viewer knows, in order of `floor` and `id`. */
  markers?: Marker[];
  fog: boolean;
  /** Under fog, the cells now in view. */
  visible?: Run[];
  /** In id order. */
  entities: Entity[];
  /** The ids of the next 8 actors to have a turn. */
  order: number[];
  /**
   * In the viewer's turn, every action that would be accepted, apart from orders and picking up one item of
   * several.
   */
  legal: Action[];
  /** The scenario's turn mode, unless it is `ordered`. */
  mode?: "loose" | "phases" | "simultaneous";
  /** Every open turn, in seat order. */
  turns?: Turn[];
  /** Under loose turns, the seats of each fight. Those without an open turn wait for those with one. */
  fights?: number[][];
  /** The match's own. */
  variables?: Variable[];
  /** Under phases and simultaneous turns, from 1. */
  round?: number;
  /** Under phases, the team whose phase it is. */
  phase?: string;
  /** 4 in a scenario that has no diagonals. */
  directions?: number;
  /** The pack's own kinds. */
  terrain?: Terrain[];
}

export interface TimeLeft {
  seat: number;
  turn_ms: number;
  /** Runs once `turn_ms` is gone. */
  bank_ms: number;
  running: boolean;
  /** Under loose turns, nobody waits for that seat any more. */
  over?: boolean;
}

/** An entry of a snapshot's `chat`. */
export interface ChatLine {
  seat: number;
  name: string;
  text: string;
  team?: boolean;
  time: string;
}

/** Replaces all that you knew. One may come unasked. */
export interface SnapshotMessage {
  type: "snapshot";
  match: string;
  rev: number;
  players: Player[];
  state: State;
  paused?: boolean;
  rematch?: string;
  /** The fields of a `clock` message, without `match`. */
  clock?: TimeLeft;
  rematch_seats?: number[];
  expected?: Player[];
  /** The latest lines that you may read, oldest first, whether or not you have heard them. */
  chat?: ChatLine[];
}

/** All that one command, bot or clock caused, up to the next choice. Only a very long run is split. */
export interface UpdateMessage {
  type: "update";
  match: string;
  rev: number;
  /** Only when the match starts. */
  players?: Player[];
  events: GameEvent[];
}

/** Someone took or freed a seat, paused, resumed or asked for a rematch. */
export interface LobbyMessage {
  type: "lobby";
  match: string;
  players: Player[];
  paused?: boolean;
  /** The code of the match that follows this one. Only players are told it. */
  rematch?: string;
  /** Those whose players have asked for it. */
  rematch_seats?: number[];
  /** In a rematch, the players who have yet to take their seats. */
  expected?: Player[];
}

/** The seats that are connected, and how many watch. Only after a hello with `"presence":true`. */
export interface PresenceMessage {
  type: "presence";
  match: string;
  connected: number[];
  spectators: number;
}

/** The time that a seat has left for the open turn. Under fog only that seat's team is told. */
export interface ClockMessage {
  type: "clock";
  match: string;
  seat: number;
  turn_ms: number;
  /** Runs once `turn_ms` is gone. */
  bank_ms: number;
  running: boolean;
  /** Under loose turns, nobody waits for that seat any more. */
  over?: boolean;
}

/** Someone's words. Draw names and chat as plain text. */
export interface ChatMessage {
  type: "chat";
  match: string;
  /** A spectator has none. */
  seat?: number;
  name: string;
  text: string;
  team?: boolean;
}

/**
 * A newer connection has your seat, also by its code, or a `leave` that got `unavailable` freed it after all.
 * You now follow no match.
 */
export interface DisplacedMessage {
  type: "displaced";
  match: string;
}

/** Your place in a recording. */
export interface PlaybackMessage {
  type: "playback";
  match: string;
  step: number;
  steps: number;
  tick: number;
  /** Whose view it is, among `teams`. Empty for the full one. */
  team: string;
  teams: string[];
  /** Why the recording ends early. */
  warning?: string;
  /** For an operator: the match goes on, so `step` at the end may find more. */
  live?: boolean;
}

/** A seat of your team is being hurried. */
export interface HurryMessage {
  type: "hurry";
  match: string;
  seat: number;
  /** The seat that asked. */
  by: number;
  /** Until a bot stands in. */
  left_ms: number;
  /** False during a pause. */
  running: boolean;
  /** The player is back, a bot stands in, or there is no more need. */
  over?: boolean;
}

/** A seat of your team points at a cell. */
export interface PingCellMessage {
  type: "ping_cell";
  match: string;
  seat: number;
  at: Cell;
}

/** A turn of yours has opened in a match that you do not follow. Only after a hello with `"turns":true`. */
export interface YourTurnMessage {
  type: "your_turn";
  match: string;
  scenario: string;
  title: string;
  seat: number;
  /** If a clock runs. */
  deadline?: string;
}

/** The link is alive. */
export interface HeartbeatMessage {
  type: "heartbeat";
}

/** Why a server closes a connection. Later versions may add reasons. */
export type ByeReason = "shutdown" | "full" | "timeout" | "kicked";

/** The server is about to close the connection. */
export interface ByeMessage {
  type: "bye";
  reason: ByeReason;
  message: string;
}

/** The match starts. */
export interface StartedEvent {
  event: "started";
}

/** Time passes. */
export interface TickEvent {
  event: "tick";
  tick: number;
}

/** A seat must choose. */
export interface TurnEvent extends Turn {
  event: "turn";
}

export interface OfSeat {
  seat: number;
}

/** The viewer's `turn` is over, or is no longer the one that it waits for. */
export interface TurnEndedEvent extends OfSeat {
  event: "turn_ended";
}

/**
 * Where several turns can be open at once, these are open now. It comes after the update's `turn` and
 * `turn_ended`.
 */
export interface TurnsEvent {
  event: "turns";
  turns: Turn[];
  fights: number[][];
}

/** These actors act next. */
export interface OrderEvent {
  event: "order";
  ids: number[];
}

/** The viewer may do these now. */
export interface LegalEvent {
  event: "legal";
  actions: Action[];
}

export interface OfEntity {
  id: number;
}

/** It moves to another cell. */
export interface MovedEvent extends OfEntity {
  event: "moved";
  from: Cell;
  to: Cell;
}

/** An object's course changes. */
export interface FlewEvent extends OfEntity {
  event: "flew";
  at: Point;
  velocity: Point;
  since: number;
}

/** A door opens. */
export interface DoorOpenedEvent {
  event: "door_opened";
  at: Cell;
}

/** It strikes at `target`. */
export interface AttackedEvent extends OfEntity {
  event: "attacked";
  target: number;
  counter: boolean;
}

/** `by` misses it. */
export interface MissedEvent extends OfEntity {
  event: "missed";
  by?: number;
}

/** A summons, revival, teleport or climb of its own found no room. */
export interface NoRoomEvent extends OfEntity {
  event: "no_room";
}

/** An event leaves out a `title` that is the same as the name. */
export interface OfSkill extends OfEntity {
  slot: number;
  skill: string;
  title?: string;
  target?: number;
  at?: Cell;
  dir?: Direction;
}

/** It casts a skill, aimed by `target`, `at` or `dir`. */
export interface CastEvent extends OfSkill {
  event: "cast";
}

/** A skill that waited takes effect. */
export interface FiredEvent extends OfSkill {
  event: "fired";
}

/** It takes a skill back. */
export interface CancelledEvent extends Omit<OfSkill, "target" | "at" | "dir"> {
  event: "cancelled";
}

/** Its skill is stopped before it takes effect. */
export interface InterruptedEvent extends Omit<OfSkill, "target" | "at" | "dir"> {
  event: "interrupted";
}

/** What a skill did to it in the open turn is undone. */
export interface DispelledEvent extends OfEntity {
  event: "dispelled";
  skill?: string;
  title?: string;
}

/** It uses an item. */
export interface UsedEvent extends OfEntity {
  event: "used";
  item: string;
  title?: string;
  /** How many it still has. Only its own team is told. */
  left?: number;
}

export interface OfItem extends OfEntity {
  item: string;
  title?: string;
  count: number;
}

/** It picks items up. */
export interface PickedUpEvent extends OfItem {
  event: "picked_up";
}

/** It drops items. */
export interface DroppedEvent extends OfItem {
  event: "dropped";
}

/** It is hurt or healed, or its maximum changes. */
export interface HpEvent extends Factor {
  event: "hp";
  id: number;
  max_hp: number;
}

/** Its ledger is closed. */
export interface SettledEvent extends OfEntity {
  event: "settled";
}

/** It dies. */
export interface DiedEvent extends OfEntity {
  event: "died";
}

/** It lives again. */
export interface RevivedEvent extends OfEntity {
  event: "revived";
}

export interface OfStatus extends OfEntity {
  status: string;
  title?: string;
}

/** It gains a status. */
export interface StatusAddedEvent extends OfStatus {
  event: "status_added";
}

/** It loses a status. */
export interface StatusEndedEvent extends OfStatus {
  event: "status_ended";
}

/** It reaches a level. */
export interface LevelUpEvent extends OfEntity {
  event: "level_up";
  level: number;
}

/** It answers a prompt. */
export interface ChoseEvent extends OfEntity {
  event: "chose";
  prompt: string;
  title?: string;
  option: number;
}

/**
 * Some of its fields change, and the event has those too. They are among an actor's from `hp` on, apart from
 * `ref`.
 */
export interface ChangedEvent extends OfEntity {
  event: "changed";
  hp?: number;
  max_hp?: number;
  alive?: boolean;
  /** What the open turn has done to its HP, in order. */
  ledger?: Factor[];
  speed?: number;
  statuses?: Status[];
  windups?: Windup[];
  zones?: Zone[];
  /** An object or an item has them too. */
  variables?: Variable[];
  /** By slot. */
  skills?: Ability[];
  /** For each slot, how many of the actor's turns must close before it can be cast. */
  cooldowns?: number[];
  /** The slots that were cast in the open turn. */
  active?: number[];
  /** Its bag. */
  items?: Ability[];
  stats?: Quantity[];
  resources?: Quantity[];
  level?: number;
  experience?: number;
  /** The experience that the next level takes, or 0 at the last. */
  next_level?: number;
  kills?: number;
  /** `choose` answers the first. */
  prompts?: Prompt[];
  /** It is off the field, and its `at` means nothing. */
  reserve?: boolean;
}

export interface WithEntity {
  entity: Entity;
}

/** An entity enters the battle. */
export interface SpawnedEvent extends WithEntity {
  event: "spawned";
}

/** An entity is sent anew, after a cancel or a change of class. */
export interface RevisedEvent extends WithEntity {
  event: "revised";
}

/** An entity comes into view. */
export interface AppearedEvent extends WithEntity {
  event: "appeared";
}

/** It goes out of view. It may appear again, with the same id. */
export interface VanishedEvent extends OfEntity {
  event: "vanished";
}

/** It leaves the battle. */
export interface RemovedEvent extends OfEntity {
  event: "removed";
}

/** Tiles side by side, from `at` eastwards. */
export interface Strip {
  at: Cell;
  tiles: string;
}

/** The team's field of view changes. */
export interface SightEvent {
  event: "sight";
  visible: Run[];
  terrain: Strip[];
}

/** Under fog, the team finds these markers. It may know one of them already. */
export interface MarkersEvent {
  event: "markers";
  markers: Marker[];
}

/** A wave arrives. */
export interface WaveEvent {
  event: "wave";
  wave: number;
}

/** A seat changes hands. */
export interface SeatEvent extends OfSeat {
  event: "seat";
  control: Control;
}

/** The seat runs out of time. */
export interface TimedOutEvent extends OfSeat {
  event: "timed_out";
}

/** A seat's orders change. */
export interface OrdersEvent extends Orders {
  event: "orders";
}

/** A queued command leaves the queue. */
export interface DequeuedEvent extends OfSeat {
  event: "dequeued";
  action: Action;
  fate: "ran" | "refused" | "withdrawn";
  /** Why it was refused. */
  message?: string;
}

/**
 * It stops marching, travelling, resting, exploring or following. `trap`: the only way on leads over one.
 * `limit`: the order has taken all the turns that it may.
 */
export interface HaltedEvent extends OfEntity {
  event: "halted";
  reason: "done" | "blocked" | "hurt" | "enemy" | "prompt" | "trap" | "limit";
}

/** The match begins or ends its wait for a continue. */
export interface AwaitsContinueEvent {
  event: "awaits_continue";
  awaits: boolean;
}

/** A pack's script emits it. */
export interface CustomEvent {
  event: "custom";
  name: string;
  data: Json;
}

/** A script stops with an error. */
export interface ScriptFailedEvent {
  event: "script_failed";
  script: string;
}

/** One of its items is drawn, moved, made or destroyed. */
export interface ItemMovedEvent extends OfEntity {
  event: "item_moved";
  how: "draw" | "move" | "put" | "give" | "create" | "destroy";
  /** Left out for a viewer who sees into neither zone. */
  item?: string;
  title?: string;
  /** A zone's title; none for the bag, or for a new item. */
  from?: string;
  /** The same. */
  into?: string;
  /** Who gets it, if that is another actor. */
  target?: number;
}

/** One of its zones is shuffled. */
export interface ShuffledEvent extends OfEntity {
  event: "shuffled";
  /** Its title. */
  zone: string;
}

/** It leaves the field for the reserve. */
export interface ReservedEvent extends OfEntity {
  event: "reserved";
}

/** It comes from the reserve. */
export interface DeployedEvent extends OfEntity {
  event: "deployed";
}

/** The match's variables change. */
export interface VariablesEvent {
  event: "variables";
  variables: Variable[];
}

/** A team's phase begins or, without a `team`, a simultaneous round. */
export interface PhaseEvent {
  event: "phase";
  round: number;
  team?: string;
}

/** Everyone has chosen, and the round's choices follow in their order. */
export interface ResolvingEvent {
  event: "resolving";
}

/** What it chose for this round is no longer allowed. */
export interface ChoiceDroppedEvent extends OfEntity {
  event: "choice_dropped";
  /** Why, for its own team. */
  message?: string;
}

/** It sets off on a march. A `moved` follows for each cell that it enters, apart from those where an ally stands. */
export interface MarchedEvent extends OfEntity {
  event: "marched";
}

/** It takes its march back. A `revised` puts it where it was. */
export interface MarchCancelledEvent extends OfEntity {
  event: "march_cancelled";
}

/** A cell becomes another kind of terrain. */
export interface TerrainEvent {
  event: "terrain";
  at: Cell;
  tile: string;
}

/** The match is over. */
export interface FinishedEvent {
  event: "finished";
  winner: string | null;
  reason: Ending;
}

/** Each request, by its `type`. */
export interface Requests {
  hello: HelloRequest;
  scenarios: ScenariosRequest;
  create: CreateRequest;
  join: JoinRequest;
  spectate: SpectateRequest;
  view: ViewRequest;
  command: CommandRequest;
  ping: PingRequest;
  matches: MatchesRequest;
  quick_match: QuickMatchRequest;
  choose_class: ChooseClassRequest;
  start: StartRequest;
  leave: LeaveRequest;
  resign: ResignRequest;
  pause: PauseRequest;
  resume: ResumeRequest;
  rematch: RematchRequest;
  chat: ChatRequest;
  recording: RecordingRequest;
  tileset: TilesetRequest;
  watch: WatchRequest;
  seek: SeekRequest;
  step: StepRequest;
  fork: ForkRequest;
  hurry: HurryRequest;
  ping_cell: PingCellRequest;
  seat_code: SeatCodeRequest;
  claim_seat: ClaimSeatRequest;
  preview: PreviewRequest;
  threats: ThreatsRequest;
  mark: MarkRequest;
}
export type ClientRequest = Requests[keyof Requests];

/** Each message, by its `type`. */
export interface Messages {
  ok: OkMessage;
  error: ErrorMessage;
  snapshot: SnapshotMessage;
  update: UpdateMessage;
  lobby: LobbyMessage;
  presence: PresenceMessage;
  clock: ClockMessage;
  chat: ChatMessage;
  displaced: DisplacedMessage;
  playback: PlaybackMessage;
  hurry: HurryMessage;
  ping_cell: PingCellMessage;
  your_turn: YourTurnMessage;
  heartbeat: HeartbeatMessage;
  bye: ByeMessage;
}
export type ServerMessage = Messages[keyof Messages];

/** Each event, by its `event`. */
export interface Events {
  started: StartedEvent;
  tick: TickEvent;
  turn: TurnEvent;
  turn_ended: TurnEndedEvent;
  turns: TurnsEvent;
  order: OrderEvent;
  legal: LegalEvent;
  moved: MovedEvent;
  flew: FlewEvent;
  door_opened: DoorOpenedEvent;
  attacked: AttackedEvent;
  missed: MissedEvent;
  no_room: NoRoomEvent;
  cast: CastEvent;
  fired: FiredEvent;
  cancelled: CancelledEvent;
  interrupted: InterruptedEvent;
  dispelled: DispelledEvent;
  used: UsedEvent;
  picked_up: PickedUpEvent;
  dropped: DroppedEvent;
  hp: HpEvent;
  settled: SettledEvent;
  died: DiedEvent;
  revived: RevivedEvent;
  status_added: StatusAddedEvent;
  status_ended: StatusEndedEvent;
  level_up: LevelUpEvent;
  chose: ChoseEvent;
  changed: ChangedEvent;
  spawned: SpawnedEvent;
  revised: RevisedEvent;
  appeared: AppearedEvent;
  vanished: VanishedEvent;
  removed: RemovedEvent;
  sight: SightEvent;
  markers: MarkersEvent;
  wave: WaveEvent;
  seat: SeatEvent;
  timed_out: TimedOutEvent;
  orders: OrdersEvent;
  dequeued: DequeuedEvent;
  halted: HaltedEvent;
  awaits_continue: AwaitsContinueEvent;
  custom: CustomEvent;
  script_failed: ScriptFailedEvent;
  item_moved: ItemMovedEvent;
  shuffled: ShuffledEvent;
  reserved: ReservedEvent;
  deployed: DeployedEvent;
  variables: VariablesEvent;
  phase: PhaseEvent;
  resolving: ResolvingEvent;
  choice_dropped: ChoiceDroppedEvent;
  marched: MarchedEvent;
  march_cancelled: MarchCancelledEvent;
  terrain: TerrainEvent;
  finished: FinishedEvent;
}
export type GameEvent = Events[keyof Events];

/** What the `ok` of each request has. */
export interface Answers {
  hello: { protocol: number; player: string; token: string; heartbeat_ms?: number };
  scenarios: { scenarios: ScenarioInfo[]; next?: string };
  create: { match: string };
  join: { seat: number; next_seq: number };
  spectate: object;
  view: object;
  command: { duplicate?: boolean };
  ping: object;
  matches: { matches: MatchInfo[]; next?: string };
  quick_match: { match: string; seat: number; next_seq: number };
  choose_class: object;
  start: object;
  leave: object;
  resign: object;
  pause: object;
  resume: object;
  rematch: { match: string; seat: number; next_seq: number };
  chat: object;
  recording: { text: string; next?: string };
  tileset: { text: string; next?: string };
  watch: object;
  seek: object;
  step: object;
  fork: { match: string; seat: number; next_seq: number };
  hurry: object;
  ping_cell: object;
  seat_code: { seat_code: string };
  claim_seat: { match: string; seat: number; next_seq: number };
  preview: { preview?: Preview; previews?: Preview[] };
  threats: { threats: Threat[]; partial?: boolean };
  mark: object;
}
