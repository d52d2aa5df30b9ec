// Conversations over a link that fails. They are written from docs/protocol.md, and not recorded from a client.
import type { Action, State } from "../../src/index.js";
import type { LinkStep, Stream } from "./format.js";

const match = "K7Q2M9XA";
const north: Action = { kind: "move", dir: "n" };
const south: Action = { kind: "move", dir: "s" };

function snapshot(rev: number, tick: number, status: State["status"] = "running"): LinkStep {
  const state: State = {
    ...{ title: "Duel", scenario: "primer/duel", seats: 2, victory: "none", seeded: false, fog: false },
    ...{ controls: ["player", "player"], orders: [], map: [], floors: [], entities: [], order: [], legal: [] },
    ...{ status, tick, turn: status === "running" ? { seat: 1 } : null },
  };
  return { server: { type: "snapshot", match, rev, players: [], state } };
}

const update = (rev: number, tick: number): LinkStep => ({
  server: { type: "update", match, rev, events: [{ event: "tick", tick }] },
});
const ok = (fields = {}): LinkStep => ({ server: { type: "ok", ...fields } });
const error = (code: string): LinkStep => ({ server: { type: "error", code, message: "no" } });
const bye = (reason: string): LinkStep => ({ server: { type: "bye", reason, message: "goodbye" } });
const give = (action: Action): LinkStep => ({ call: "command", action });
const sent = (seq: number, action: Action, tick: number | null = null): LinkStep => ({
  client: { type: "command", seq, action, match, tick },
});

const drop: LinkStep = { fault: "drop" };
const welcome = ok({ protocol: 1, player: "aki", token: "secret" });
const hello: LinkStep[] = [{ call: "hello", name: "Aki" }, { client: { type: "hello", protocol: 1, name: "Aki" } }, welcome];
const helloAgain: LinkStep = { client: { type: "hello", protocol: 1, token: "secret" } };
const joinAgain: LinkStep = { client: { type: "join", match, seat: 1 } };
const join: LinkStep[] = [...hello, { call: "join", match }, { client: { type: "join", match } }];
const seated = [...join, snapshot(3, 10), ok({ seat: 1, next_seq: 7 })];
const back = (next_seq: number, tick: number) => [helloAgain, welcome, joinAgain, snapshot(0, tick), ok({ seat: 1, next_seq })];
/** Shows that the client has sent nothing else meanwhile. */
const silence: LinkStep[] = [{ call: "ping" }, { client: { type: "ping" } }, ok()];
const settled = (...refused: string[]): LinkStep[] => [...silence, { expect: { pending: 0, refused } }];

function script(about: string, ...steps: (LinkStep | LinkStep[])[]): Stream<LinkStep> {
  return { heading: { about }, steps: steps.flat() };
}

export const links: Record<string, Stream<LinkStep>> = {
  refused: script(
    "Commands go one at a time, and a refused one leaves its seq to the next.",
    [...seated, give(north), give(south), sent(7, north), ...silence.slice(0, 2)],
    [error("illegal_action"), ok(), sent(7, south), ok(), give(north), sent(8, north), ok()],
    settled("illegal_action"),
  ),
  busy: script(
    "After rate_limited or unavailable, the same command goes again with the same seq.",
    [...seated, give(north), sent(7, north), error("rate_limited"), sent(7, north), error("unavailable")],
    [sent(7, north), ok({ duplicate: true }), give(south), sent(8, south), ok()],
    settled(),
  ),
  command_lost: script(
    "The link breaks before a command arrives. It goes again with its seq and its tick, and the next without a tick.",
    [...seated, give(north), give(south), sent(7, north), drop, ...back(7, 10)],
    [sent(7, north, 10), ok(), sent(8, south), ok()],
    settled(),
  ),
  answer_lost: script(
    "The link breaks after a command ran. It keeps its seq, though next_seq is higher, and the duplicate ends it.",
    [...seated, give(north), give(south), sent(7, north), drop, ...back(8, 20)],
    [sent(7, north, 10), ok({ duplicate: true }), sent(8, south), ok()],
    settled(),
  ),
  lost_twice: script(
    "The link breaks again during the resend. The command still names the tick that it was first sent in.",
    [...seated, give(north), sent(7, north), drop, ...back(7, 20), sent(7, north, 10), drop, ...back(8, 30)],
    [sent(7, north, 10), ok({ duplicate: true })],
    settled(),
  ),
  turn_passed: script(
    "A timer passed the turn while the link was down. The command is stale, and does not land in the later turn.",
    [...seated, give(north), sent(7, north), drop, ...back(7, 30), sent(7, north, 10), error("stale")],
    [give(south), sent(7, south), ok()],
    settled("stale"),
  ),
  queued: script(
    "A command for a later turn still says so when it is sent again.",
    [...seated, { call: "command", action: north, queue: true }, { client: { type: "command", seq: 7, queue: true } }],
    [drop, ...back(7, 10), { client: { type: "command", seq: 7, queue: true, tick: 10 } }, ok()],
    settled(),
  ),
  seq_used_elsewhere: script(
    "A first attempt is answered as a duplicate, so another connection used that seq. The command takes the next.",
    [...seated, give(north), sent(7, north), ok({ duplicate: true }), sent(8, north), ok()],
    settled(),
  ),
  given_while_away: script(
    "A command that was never sent takes the next_seq of the new join, and names no tick.",
    [...seated, drop, helloAgain, { expect: { link: "reconnecting" } }, give(north), ...back(12, 40).slice(1)],
    [sent(12, north), ok()],
    settled(),
  ),
  missed_update: script(
    "After a gap in rev the client asks for a view, and skips updates and holds commands until it comes.",
    [...seated, update(4, 11), update(4, 99), update(6, 13), { client: { type: "view" } }, update(7, 14), give(north)],
    [{ expect: { tick: 11 } }, ...silence.slice(0, 2), snapshot(7, 14), ok(), ok(), sent(7, north), update(8, 15), ok()],
    [{ expect: { tick: 15 } }, ...settled()],
  ),
  restart: script(
    "The server shuts down, and at first cannot take the client back. The client tries until it can.",
    [...seated, give(north), sent(7, north), bye("shutdown"), drop, helloAgain, error("unavailable"), drop],
    [helloAgain, welcome, joinAgain, error("unavailable"), drop, ...back(7, 10), sent(7, north, 10), ok()],
    [{ expect: { link: "connected", following: true } }, ...settled()],
  ),
  before_the_start: script(
    "In a match that is waiting, the client asks for any seat, and takes the one that it gets.",
    [...join, snapshot(0, 0, "waiting"), ok({ seat: 0, next_seq: 1 }), drop, helloAgain, welcome],
    [{ client: { type: "join", match, seat: null } }, snapshot(1, 1), ok({ seat: 1, next_seq: 3 })],
    [give(north), sent(3, north), ok(), ...settled()],
  ),
  shut_out: script(
    "The seat was carried elsewhere while the link was down. The client stays connected, and drops its commands.",
    [...seated, give(north), sent(7, north), drop, helloAgain, welcome, joinAgain, error("match_full")],
    [...silence, { expect: { link: "connected", following: false, pending: 0 } }],
  ),
  displaced: script(
    "A displaced client does not join again by itself, not even on a new link.",
    [...seated, { server: { type: "displaced", match } }, { expect: { following: false } }, drop, helloAgain, welcome],
    silence,
  ),
  left: script(
    "The link breaks before the answer to a leave. The client does not return to the match.",
    [...seated, { call: "leave" }, { client: { type: "leave" } }, drop, helloAgain, welcome],
    [...silence, { expect: { following: false } }],
  ),
  kicked: script("A kicked client does not come back.", [...seated, bye("kicked"), { expect: { link: "closed" } }]),
  token_refused: script(
    "A client whose token is refused gives up.",
    [...seated, drop, helloAgain, error("unauthorized"), { expect: { link: "closed" } }],
  ),
  spectator: script(
    "A spectator returns as a spectator.",
    [...hello, { call: "spectate", match }, { client: { type: "spectate", match } }, snapshot(3, 10), ok()],
    [drop, helloAgain, welcome, { client: { type: "spectate", match } }, snapshot(0, 20), ok(), update(1, 21)],
    [{ expect: { following: true, tick: 21 } }],
  ),
  watcher: script(
    "Whoever watches a recording returns to the same step and view.",
    [...hello, { call: "watch", match }, { client: { type: "watch", match } }, snapshot(0, 10)],
    [{ server: { type: "playback", match, step: 5, steps: 9, tick: 10, team: "red", teams: ["red"] } }, ok()],
    [drop, helloAgain, welcome, { client: { type: "watch", match, step: 5, team: "red" } }, snapshot(0, 10), ok()],
    [{ expect: { link: "connected", following: true } }],
  ),
  from_a_later_version: script(
    "Unknown messages, events and fields are skipped.",
    [...seated, { server: { type: "weather", match, rain: true } }],
    [{ server: { type: "update", match, rev: 4, mood: 1, events: [{ event: "sang", id: 1 }, { event: "tick", tick: 11 }] } }],
    [{ expect: { tick: 11 } }, ...settled()],
  ),
};
