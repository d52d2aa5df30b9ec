import assert from "node:assert/strict";
import { type Cell, type Entity, type Events, type Fields, type GameEvent, MatchModel, type ServerMessage } from "fray-client";
import type { Locator, Page } from "playwright-core";
import { checkScreen } from "../support/browser";
import { eventually } from "../support/programs";
import type { Server } from "../support/server";
import { arrive, button } from "../support/visitor";

/** Works the page with a mouse, or with a finger on a phone, and overhears what the server tells that page. */
export class Player {
  readonly events: GameEvent[] = [];
  readonly byTouch: boolean;
  #match: MatchModel | undefined;

  constructor(readonly page: Page) {
    this.byTouch = (page.viewportSize()?.width ?? 0) < 900;
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => this.#hear(JSON.parse(String(payload)) as ServerMessage)));
  }

  /** Makes a match with a fixed seed, and takes its first free seat. */
  async begin(server: Server, scenario: string, terms: Fields<"create", "scenario"> = {}, hero?: string) {
    const host = await server.player("Host");
    await this.join(server, await host.create(scenario, { seed: 1, ...terms }), hero);
  }

  async join(server: Server, code: string, hero?: string) {
    await arrive(this.page, `${server.url}/m/${code}`, "Aki");
    if (hero) await this.press(new RegExp(`^${hero}`));
    await this.page.locator(".match").waitFor();
  }

  get match(): MatchModel {
    assert(this.#match, "the server has sent no snapshot");
    return this.#match;
  }

  /** The first actor of that kind, or else the seat's own. */
  actor(kind?: string): Entity {
    const actor = kind ? this.match.state.entities.find((entity) => entity.kind === kind) : this.match.myActor;
    assert(actor, `there is no ${kind ?? "actor"}`);
    return actor;
  }

  heard<Name extends keyof Events>(name: Name): Events[Name][] {
    return this.events.filter((event) => event.event === name) as Events[Name][];
  }

  async until(test: () => unknown) {
    await eventually(() => (test() ? "true" : `never true: ${String(test)}`), /^true$/);
  }

  /** A button by its name, or anything else. */
  async press(what: string | RegExp | Locator) {
    const target = typeof what === "string" || what instanceof RegExp ? button(this.page, what).first() : what;
    await (this.byTouch ? target.tap() : target.click());
  }

  /** Uses what needs no aim. A finger's first tap only shows what it would do. */
  async use(name: string | RegExp) {
    await this.press(name);
    if (this.byTouch) await this.press("Confirm");
  }

  /** Rests the mouse on a cell or a button. A finger taps it. */
  async point(what: Cell | Locator) {
    if (!Array.isArray(what)) await (this.byTouch ? what.tap() : what.hover());
    else if (this.byTouch) await this.pressCell(what);
    else await this.page.mouse.move(...(await this.placeOf(what)));
  }

  async pressCell(cell: Cell) {
    const [x, y] = await this.placeOf(cell);
    await (this.byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** The middle of a cell on the screen, once the board has been drawn. */
  async placeOf(cell: Cell): Promise<Cell> {
    const place = await this.page.locator(".match-board").evaluate(async (board, [x, y]): Promise<Cell | undefined> => {
      await new Promise(requestAnimationFrame);
      const [originX = 0, originY = 0, size = 0] = (board.dataset.view ?? "").split(",").map(Number);
      const { left, top } = board.getBoundingClientRect();
      const point: Cell = [left + originX + (x + 0.5) * size, top + originY + (y + 0.5) * size];
      return board.contains(document.elementFromPoint(...point)) ? point : undefined;
    }, cell);
    assert(place, `the cell ${cell.join()} is out of view, or covered`);
    return place;
  }

  /** An actor's card, on a field without a map or in a list. */
  card(name: string): Locator {
    return this.page.locator(".match-fighter").filter({ has: this.page.locator(".match-name b", { hasText: name }) });
  }

  headline(words: RegExp) {
    return this.see(".match-turn", words);
  }

  guidance(words: RegExp) {
    return this.see("#match-guidance", words);
  }

  see(selector: string, words: RegExp): Promise<string> {
    return eventually(async () => (await this.page.locator(selector).allTextContents()).join("\n"), words);
  }

  /** Skips what others do, for as long as that is offered, until the top bar says something. */
  async skipTo(words: RegExp) {
    await eventually(async () => {
      await button(this.page, "Skip").evaluateAll((offered: HTMLElement[]) => offered[0]?.click());
      return this.page.locator(".match-top").innerText();
    }, words);
  }

  /** From the full list of commands. */
  async command(name: string | RegExp) {
    await this.press("More");
    await this.press(button(this.page.getByRole("dialog"), name));
  }

  check(name: string) {
    return checkScreen(this.page, name);
  }

  #hear(message: ServerMessage) {
    if (message.type === "ok" && this.#match && message.seat !== undefined) this.#match.seat = message.seat;
    if (message.type === "snapshot" && this.#match?.code !== message.match) {
      this.#match = new MatchModel(message);
      this.#match.on("event", (event) => this.events.push(event));
    } else if (message.type !== "ok" && message.type !== "error" && message.type !== "your_turn" && "match" in message) {
      this.#match?.take(message);
    }
  }
}
