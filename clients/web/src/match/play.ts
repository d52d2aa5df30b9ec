import { type Action, type Cell, type Client, type Entity, type Match, runsHave } from "fray-client";
import { asSentence, seatName } from "fray-client/words";
import { messageOf } from "../ui";
import { Aim, type Spot } from "./aim";
import { cueMs } from "./cues";
import { type Feed, takeFeed } from "./feed";
import { cellOf, same } from "./geometry";
import { Held } from "./held";
import { canAttack, intentAt, reachOf } from "./intent";
import { Pacing } from "./pacing";
import { Previews, type Question } from "./previews";
import { loadSprites, type Sprites } from "./sprites";
import { attack, isSameThing, type Thing, thingsOf } from "./things";
import { View } from "./view";

const pulseMs = 250;
const pingMs = 6000;
const mostThingsPreviewed = 12;

export type Dialog = "commands" | "bag" | "prompt" | "details" | "endPhase" | { sheetOf: number } | { zoneOf: number; name: string };

/** All that the screen remembers beside the match: who is selected, what is aimed, and what is open. */
export class Play {
  view: View;
  sprites: Sprites | undefined;
  readonly feed: Feed;
  readonly pacing: Pacing;
  readonly previews: Previews;
  readonly held = new Held(() => this.changed());
  dialog: Dialog | undefined;
  /** Why the last wish came to nothing. */
  notice = "";
  /** The thing that is being aimed. `isHasty`: it goes off by itself if there turns out to be nothing to choose. */
  chosen: { user: number; thing: Thing; spot?: Spot; isHasty: boolean } | undefined;
  /** The thing under the pointer or the focus. */
  considered: Thing | undefined;
  pointed: Spot | undefined;
  /** Where the camera looks, if not at the subject. */
  lookingAt: Spot | undefined;
  /** Direction keys move a cursor, and not the actor. */
  isLooking = false;
  isPinging = false;
  showsThreats = false;
  pings: { at: Cell; until: number }[] = [];
  /** False in a pack that has no waiting, where the same key ends the turn. */
  canWait = true;

  private selected: number | undefined;
  private wasDue = false;
  private stance = "";
  private toldPrompts = "";
  private couldHold = true;
  private readonly marchers = new Set<number>();
  private readonly listeners = new Set<(isUrgent: boolean) => void>();

  constructor(
    readonly client: Client,
    readonly match: Match,
  ) {
    this.view = new View(match, match.state);
    this.feed = takeFeed(match);
    this.pacing = new Pacing(match, this.feed, () => this.changed());
    this.previews = new Previews(match, () => this.changed(false));
  }

  /** Starts listening, and returns a function that stops. */
  open(): () => void {
    const { match } = this;
    const stops = [
      match.on("event", (event) => this.pacing.hear(event)),
      match.on("change", () => this.changed(false)),
      match.on("snapshot", () => {
        this.pacing.restart();
        this.feed.cues = [];
        if (match.playback) this.feed.lines = [];
        this.couldHold = false;
      }),
      match.on("ping_cell", ({ seat, at }) => {
        this.pings.push({ at, until: performance.now() + pingMs });
        this.feed.say({ text: seat === match.seat ? "You point at a cell." : `${seatName(match, seat)} points at a cell.`, tone: "notice" });
      }),
    ];
    const pulse = setInterval(() => {
      if (this.dependsOnTime) this.changed();
    }, pulseMs);
    this.attempt(loadSprites(match).then((sprites) => (this.sprites = sprites)));
    // What was held before a reload is held no longer.
    this.couldHold = !match.myOrders?.held;
    this.changed();
    return () => {
      for (const stop of stops) stop();
      clearInterval(pulse);
      this.pacing.restart();
    };
  }

  /** A change is urgent unless it is one of the many that real time brings. */
  onChange(listener: (isUrgent: boolean) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  changed(isUrgent = true): void {
    this.view = new View(this.match, this.pacing.behind ?? this.match.state);
    this.settleSelection();
    this.settleAim();
    this.settlePrompt();
    this.sendHeld();
    const now = performance.now();
    this.pings = this.pings.filter((ping) => now < ping.until);
    this.feed.cues = this.feed.cues.filter((cue) => now < cue.time + cueMs);
    if (this.pacing.banner && now > this.pacing.banner.until) this.pacing.banner = undefined;
    if (this.client.link === "connected" && this.match.following) this.previews.want(this.questions());
    for (const listener of this.listeners) listener(isUrgent || !this.view.inRealTime);
  }

  /** The actor whom the screen is about. */
  get subject(): Entity | undefined {
    const { view } = this;
    const selected = view.entity(this.selected);
    if (selected?.alive && !selected.reserve) return selected;
    const fitness = (actor: Entity): number => {
      if (view.isMine(actor) && view.isDue(actor.id)) return actor.prompts?.length ? 7 : 6;
      if (actor.reserve) return -1;
      if (view.isMine(actor)) return actor.alive ? 5 : 4;
      if (actor.seat === undefined) return 0;
      return actor.alive ? (view.sideOf(actor) === "friend" ? 3 : 2) : 1;
    };
    return view.actors.reduce<Entity | undefined>((best, actor) => (!best || fitness(actor) > fitness(best) ? actor : best), undefined);
  }

  /** The subject, if the player can give it commands. */
  get actor(): Entity | undefined {
    const { subject, view } = this;
    return subject?.alive && view.isMine(subject) && view.isRunning ? subject : undefined;
  }

  /** The actor whose choice or shop waits. */
  get prompted(): Entity | undefined {
    return this.view.mustAnswerFor ?? (this.actor?.prompts?.length ? this.actor : undefined);
  }

  /** Whether the actor goes by marches, and not by single steps. */
  get marches(): boolean {
    const { view, actor } = this;
    if (!actor || !view.hasMap) return false;
    return this.marchers.has(actor.id) || (view.inPhases && !view.isListed(actor, { kind: "move" }));
  }

  /** Whether the player can only watch, or skip, until the screen has caught up. */
  get isHeldUp(): boolean {
    return this.pacing.behind !== undefined && !this.view.isMyTurn;
  }

  get aim(): Aim | undefined {
    return this.chosen && this.aimOf(this.chosen.thing, this.chosen.spot);
  }

  /** The aim, or what it would be for the thing that is considered. */
  get shownAim(): Aim | undefined {
    return this.aim ?? (this.considered && this.aimOf(this.considered));
  }

  /** The action whose preview is on the screen. */
  get shownAction(): Action | undefined {
    const { view, actor, pointed, shownAim } = this;
    if (shownAim) return shownAim.action;
    if (!actor || !pointed || view.inRealTime || (view.hasRounds && !view.isDue(actor.id))) return undefined;
    const action = intentAt(view, actor, pointed, this.marches);
    const target = view.entity(action?.target);
    const isTelling =
      action?.kind === "travel" || (action?.at && runsHave(reachOf(view, actor), action.at)) || (target && canAttack(view, actor, target));
    return action && isTelling ? view.doneBy(actor, action) : undefined;
  }

  aimOf(thing: Thing, spot?: Spot): Aim | undefined {
    return this.actor && new Aim(this.view, this.previews, this.actor, thing, spot);
  }

  select(id: number): void {
    this.selected = id;
    this.wasDue = false;
    this.chosen = this.considered = this.lookingAt = undefined;
  }

  /** For the selected actor. */
  act(action: Action): void {
    const { actor, view } = this;
    if (view.mustAnswerFor) this.dialog = "prompt";
    else if (actor) this.send(view.doneBy(actor, action));
    else this.notice = view.seat === undefined ? "You are only watching." : view.isRunning ? "You have fallen." : "The match is over.";
  }

  send(action: Action): void {
    this.chosen = this.considered = this.lookingAt = undefined;
    this.isLooking = false;
    const isAhead = !this.match.isMyTurn || this.match.pendingCommands > 0;
    const canQueue = isAhead && !this.view.hasRounds && action.kind !== "withdraw";
    this.attempt(this.match.command(action, { queue: canQueue }));
  }

  /** Lets a request run, and says why if it fails. */
  attempt(work: Promise<unknown>): void {
    void work.catch((error: unknown) => (this.notice = asSentence(messageOf(error)))).then(() => this.changed(false));
  }

  /** Runs what a key or a click asks for, on a screen that has caught up. While others act, it only skips. */
  input(handler: () => void): void {
    const { isHeldUp } = this;
    this.notice = "";
    if (this.pacing.behind) {
      this.pacing.skip();
      this.changed();
    }
    if (!isHeldUp) handler();
    this.changed();
  }

  show(dialog: Dialog | undefined): void {
    this.dialog = dialog;
    this.notice = "";
    this.held.releaseAll();
    this.changed();
  }

  private get dependsOnTime(): boolean {
    const { match } = this;
    const counts = match.state.controls.some((_, seat) => match.clockOf(seat) ?? match.hurryOf(seat));
    const fades = this.pings.length > 0 || this.feed.cues.length > 0 || this.pacing.banner !== undefined;
    // An aim may wait for a preview that the server was too busy for.
    return counts || fades || this.chosen !== undefined || this.view.inRealTime;
  }

  private settleSelection(): void {
    const { view } = this;
    for (const { kind, slot, actor = view.state.turn?.actor } of view.state.legal) {
      if (actor !== undefined && (kind === "march" || (kind === "cancel" && slot === undefined))) this.marchers.add(actor);
    }
    const lists = (kind: string) => view.state.legal.some((listed) => listed.kind === kind);
    if (lists("wait") || lists("end_turn")) this.canWait = lists("wait");

    // A selection lasts until that actor has acted, and then passes to the next.
    const isDue = this.selected !== undefined && view.isDue(this.selected);
    if (this.wasDue && !isDue && view.seat !== undefined) this.selected = undefined;
    this.wasDue = isDue;

    // The cursor and the camera return to the subject whenever that changes, moves or starts a round.
    const { subject } = this;
    const stance = [subject?.id, subject?.at, view.state.round, view.inPhases && view.isMyTurn].join();
    if (stance === this.stance) return;
    this.stance = stance;
    this.lookingAt = undefined;
    this.pointed = this.marches && subject && view.isMyTurn ? { cell: cellOf(subject), id: subject.id } : undefined;
  }

  private settleAim(): void {
    const { actor, view, pointed } = this;
    if (pointed?.cell) this.pointed = { cell: pointed.cell, id: view.actorAt(pointed.cell)?.id };
    const isOwned = (thing: Thing) => actor !== undefined && [attack, ...thingsOf(actor)].some((own) => isSameThing(own, thing));
    if (this.considered && !isOwned(this.considered)) this.considered = undefined;
    if (this.chosen && (this.chosen.user !== actor?.id || !isOwned(this.chosen.thing))) this.chosen = undefined;
    const { chosen, aim } = this;
    if (!chosen?.isHasty || !aim) return;
    const reply = this.previews.current(aim.question);
    if (reply?.refusal) {
      this.notice = asSentence(reply.refusal);
      this.chosen = undefined;
    } else if (aim.ways.length > 0 && (view.isMyTurn || reply)) {
      chosen.isHasty = false;
      const isOnlyTarget = aim.at === "actor" && aim.targets.length === 1 && (!view.hasMap || (chosen.thing === attack && !this.marches));
      // In real time there is no time to aim.
      if (aim.action && (aim.at === "nothing" || isOnlyTarget || view.inRealTime)) this.act(aim.action);
    }
  }

  /** A prompt opens by itself once, unless the game runs on meanwhile. */
  private settlePrompt(): void {
    const { view, prompted } = this;
    const [prompt] = prompted?.prompts ?? [];
    if (!prompt && this.dialog === "prompt") this.dialog = undefined;
    if (this.pacing.behind || this.match.pendingCommands > 0) return;
    const isTime = prompt?.required ?? (!view.inRealTime && !this.chosen && !this.dialog && (view.isMyTurn || prompt?.shop));
    const told = prompt ? [prompted?.id, prompted?.prompts?.map(({ name }) => name), prompt.options.map(({ title }) => title)].join() : "";
    if (told === this.toldPrompts || (prompt && !isTime)) return;
    this.toldPrompts = told;
    if (prompt) this.dialog = "prompt";
  }

  private sendHeld(): void {
    const { view, match } = this;
    if (!view.inRealTime) return;
    const canHold = this.actor !== undefined && !match.paused && match.following && this.client.link === "connected";
    if (canHold && !this.couldHold) this.held.sendAgain();
    this.couldHold = canHold;
    // A stick changes faster than answers come, and only the latest matters.
    const action = canHold && match.pendingCommands === 0 ? this.held.takeChange(view.state) : undefined;
    if (action) this.attempt(match.command(action));
  }

  /** What is on the screen comes first, and then what the next move of the pointer may need. */
  private questions(): Question[] {
    const { view, actor, shownAim, shownAction } = this;
    if (!actor || this.pacing.behind) return [];
    const questions: Question[] = shownAim ? [shownAim.question] : [];
    for (const kind of ["march", "attack"] as const) {
      if (view.isListed(actor, { kind })) questions.push({ action: view.doneBy(actor, { kind }), everyAim: true });
    }
    // The answer for all aims may stop short of this one, or leave it out as not allowed.
    const all = shownAction && this.previews.current({ action: { ...shownAction, target: undefined, at: undefined, dir: undefined }, everyAim: true });
    if (shownAction && !all?.previews.some((preview) => preview === this.previews.of(shownAction))) {
      questions.unshift({ action: shownAction, everyAim: false });
    }
    if (view.hasMap && (this.showsThreats || this.marches)) questions.push("threats");
    if (!view.isMyTurn || view.hasMap) return questions;
    const aims = thingsOf(actor).slice(0, mostThingsPreviewed).flatMap((thing) => this.aimOf(thing) ?? []);
    return [...questions, ...aims.map((aim) => aim.question)];
  }

  isPointedAt({ cell, id }: Spot): boolean {
    const { pointed } = this;
    return id === undefined ? same(cell, pointed?.cell) : id === pointed?.id;
  }
}
