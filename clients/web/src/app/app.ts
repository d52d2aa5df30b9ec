import type { Client, EndReason, FrayError, Match, MatchInfo, ScenarioInfo, YourTurnMessage } from "fray-client";
import { capitalised } from "fray-client/words";
import { ChatLog } from "../chat/log";
import { prepareMatch } from "../match";
import { firstStep } from "../replay/player";
import { notify } from "../turns/notifications";
import { OwnMatches } from "../turns/own_matches";
import { attempt, messageOf, toast } from "../ui";
import { connectAs, isRefusal, storedIdentity, type Identity } from "./identity";
import { loadPublicUrl } from "./links";
import { Observable } from "./observable";
import { currentRoute, moveToRoute, replaceRoute, type Route } from "./route";
import { deviceStore, tabStore } from "./storage";

// A turn also closes with no word: by its timer, or on another device.
const turnsRefreshMs = 60_000;

export interface SignInScreen {
  is: "sign_in";
  asks: "name" | "password" | "jwt";
  error?: string;
}

export interface NoticeScreen {
  is: "notice";
  title: string;
  text: string;
  offer?: { label: string; route: Route };
}

export type Screen =
  | SignInScreen
  | NoticeScreen
  | { is: "loading" }
  | { is: "lobby"; client: Client }
  | { is: "class"; client: Client; info: MatchInfo; scenario: ScenarioInfo }
  | { is: "match"; client: Client; match: Match; chat: ChatLog; key: number };

/** The page's one connection, and the screen that the address and the server's answers lead to. */
export class App extends Observable {
  screen: Screen = { is: "loading" };
  identity = storedIdentity();
  client: Client | undefined;
  scenarios: ScenarioInfo[] = [];
  readonly own = new OwnMatches();

  /** Rises with each screen, so that a slow answer does not replace a newer one. */
  #shown = 0;
  /** The screen that is shown while answers to an earlier one may still come. */
  #changingOver: number | undefined;

  start() {
    addEventListener("popstate", () => this.#readAddress());
    addEventListener("online", () => this.client?.reconnectNow());
    document.addEventListener("visibilitychange", () => this.client?.reconnectNow());
    setInterval(() => {
      if (this.client?.link === "connected" && this.own.waiting(this.client.match?.code).length > 0) this.own.refresh(this.client);
    }, turnsRefreshMs);
    this.#readAddress();
  }

  go(route: Route) {
    moveToRoute(route);
    void this.#open();
  }

  /** Before the start, `leave` frees a seat, but hanging up does not. */
  goKeepingSeat(route: Route) {
    if (this.client?.match?.state.status === "waiting") this.#hangUp();
    this.go(route);
  }

  scenario(name: string): ScenarioInfo | undefined {
    return this.scenarios.find((scenario) => scenario.name === name);
  }

  askName() {
    this.#show({ is: "sign_in", asks: this.identity.jwt ? "jwt" : "name" });
  }

  async signIn(identity: Identity) {
    this.#hangUp();
    this.identity = identity;
    if (!(await this.#connect())) return;
    if (!identity.jwt) deviceStore.set("name", identity.name);
    await this.#open();
  }

  #readAddress() {
    const jwt = new URLSearchParams(location.hash.slice(1)).get("token");
    if (jwt) {
      this.#hangUp();
      tabStore.set("jwt", jwt);
      this.identity = storedIdentity();
    }
    // This takes any secret out of the address bar.
    replaceRoute(currentRoute());
    void this.#open();
  }

  async #open() {
    const route = currentRoute();
    // Nobody sees who watches a recording.
    if (route.to === "watch") this.identity.name ||= "Guest";
    if (!this.identity.name && !this.identity.jwt) {
      this.askName();
      return;
    }
    const shown = this.#show({ is: "loading" });
    const client = this.client ?? (await this.#connect());
    if (!client || shown !== this.#shown) return;
    try {
      if (client.match) attempt(client.match.leave());
      // Answers come in order, so this one follows that of any join which the player has walked away from.
      this.#changingOver = shown;
      this.scenarios = await client.scenarios();
      if (shown !== this.#shown) return;
      this.#changingOver = undefined;
      await this.#enter(client, route);
    } catch (error) {
      if (shown === this.#shown) this.#show(refusalNotice(route, error));
    }
  }

  async #enter(client: Client, route: Route) {
    if (route.to === "lobby") return this.#show({ is: "lobby", client });
    if (route.to === "spectate") return client.spectate(route.code);
    if (route.to === "watch") return client.watch(route.code, { step: Math.max(route.step ?? 0, firstStep), team: route.view });
    if (route.seatCode) return client.claimSeat(route.seatCode);
    if (route.seat === undefined && !route.ticket) {
      const shown = this.#shown;
      const [info] = (await client.matches({ match: route.code })).matches;
      if (shown !== this.#shown) return;
      const scenario = info && this.scenario(info.scenario);
      // Whoever takes the last seat, or joins late, is in the battle at once. The others choose in the waiting room.
      const startsAtOnce = info?.status === "running" || info?.free_seats === 1;
      if (startsAtOnce && scenario?.classes.length) return this.#show({ is: "class", client, info, scenario });
    }
    return client.join(route.code, { seat: route.seat, ticket: route.ticket });
  }

  async #connect(): Promise<Client | undefined> {
    try {
      const [client] = await Promise.all([connectAs(this.identity), loadPublicUrl()]);
      this.#hangUp();
      this.client = client;
      client.on("match", (match) => this.#follow(client, match));
      client.on("your_turn", (notice) => this.#announce(client, notice));
      client.on("link", (link, cause) => {
        if (client !== this.client) return;
        if (link === "connected") {
          toast("Connected again.");
          this.own.refresh(client);
        }
        if (link === "closed") this.#lost(cause);
        this.changed();
      });
      return client;
    } catch (error) {
      this.#show(this.#signInFailure(error));
      return undefined;
    }
  }

  #announce(client: Client, { match: code, title, seat }: YourTurnMessage) {
    this.own.refresh(client);
    toast(`Your turn in ${client.match ? "another match: " : ""}${capitalised(title)}.`);
    notify(code, "Your turn", capitalised(title), () => this.goKeepingSeat({ to: "play", code, seat }));
  }

  #signInFailure(error: unknown): Screen {
    const form = this.screen.is === "sign_in" ? this.screen : undefined;
    const { password, jwt } = this.identity;
    if (isRefusal(error, "unauthorized")) {
      // The refusals share a code, so only the words tell which is wanted.
      const asks = error.message.includes("JWT") ? "jwt" : "password";
      return { is: "sign_in", asks, error: (asks === "jwt" ? jwt : password) ? messageOf(error) : undefined };
    }
    if (form) return { ...form, error: messageOf(error) };
    return { is: "notice", title: "No connection", text: messageOf(error), offer: { label: "Try again", route: currentRoute() } };
  }

  #hangUp() {
    const client = this.client;
    this.client = undefined;
    client?.close();
    this.own.forget();
  }

  #lost(cause: FrayError | undefined) {
    this.client = undefined;
    if (cause?.code === "unauthorized") void this.#open();
    else this.#show(this.#signInFailure(cause));
  }

  #follow(client: Client, match: Match) {
    if (this.#changingOver === this.#shown) {
      attempt(match.leave());
      return;
    }
    prepareMatch(match);
    this.own.refresh(client);
    const route = routeOf(match);
    moveToRoute(route);
    match.on("end", (why, error) => this.#ended(route, why, error));
    this.#show({ is: "match", client, match, chat: new ChatLog(match), key: this.#shown });
  }

  #ended(route: Route, why: EndReason, error?: FrayError) {
    if (why === "shut_out") this.#show(refusalNotice(route, error));
    if (why !== "displaced") return;
    const text = "Another tab or device has your seat now.";
    this.#show({ is: "notice", title: "Playing elsewhere", text, offer: { label: "Play here", route } });
  }

  #show(screen: Screen): number {
    this.screen = screen;
    this.changed();
    return ++this.#shown;
  }
}

/** It names the seat, so that a device whose seat was carried away does not take a second one. */
export function routeOf({ code, seat, playback }: Match): Route {
  if (playback) return { to: "watch", code, step: playback.step, view: playback.team };
  return seat === undefined ? { to: "spectate", code } : { to: "play", code, seat };
}

function refusalNotice(route: Route, error: unknown): NoticeScreen {
  const notice = { is: "notice", text: messageOf(error) } as const;
  if (route.to === "play" && route.seatCode) {
    const text = `${notice.text} A private link works only once.`;
    return { ...notice, title: "That link gives no seat", text };
  }
  if (route.to === "play" && (isRefusal(error, "match_full") || isRefusal(error, "wrong_status"))) {
    return { ...notice, title: "No seat for you", offer: { label: "Watch", route: { to: "spectate", code: route.code } } };
  }
  if (isRefusal(error, "not_found")) return { ...notice, title: "No such match" };
  return { ...notice, title: "That did not work", offer: { label: "Try again", route } };
}
