import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import type { Ability } from "../src/index.js";
import { functions } from "../src/words/functions.js";
import * as words from "../src/words/index.js";
import { sentenceFor } from "../src/words/template.js";
import { ROOT } from "./support/server.js";

const wand: Ability = { name: "wand", title: "wand", glyph: "/", cost: 1, target: "enemy", range: 4 };
const charges = { name: "charges_left", title: "charges_left", value: 3 };

test("every function of the phrase table is there", () => {
  const table = JSON.parse(readFileSync(join(ROOT, "protocol/phrases.json"), "utf8")) as { functions: object };
  assert.deepEqual(Object.keys(functions).sort(), Object.keys(table.functions).sort());
});

test("a value is never read as a template", () => {
  const context = { event: { data: { text: "{@aim} {a?b|c}" } }, call: (name: string) => name === "is_text" };
  assert.equal(sentenceFor("custom", context)?.text, "{@aim} {a?b|c}");
  assert.equal(sentenceFor("constructor", context), undefined);
});

test("labels name items, zones, statuses and variables", () => {
  assert.equal(words.itemLabel({ ...wand, count: 2, variables: [charges] }), "Wand ×2 (Charges left 3)");
  assert.equal(words.zoneLabel({ name: "hand", title: "hand", count: 1, usable: true, items: [wand] }), "Hand: Wand");
  assert.equal(words.zoneLabel({ name: "draw", title: "draw pile", count: 12, items: [wand] }), "Draw pile 12");
  assert.equal(words.variableLabel({ ...charges, value: [1, 2, 3, 4, 5, 6, 7, 8, 9] }), "Charges left: 1, 2, 3, 4, 5, 6, 7, 8, …");
  assert.equal(words.variableLabel({ ...charges, value: "" }), "");
  const poison = { name: "poison", title: "poison", glyph: "!", stacks: 2, turns: 3, harmful: true };
  assert.deepEqual(words.statusLabel(poison), { text: "Poison ×2 (3)", tone: "bad" });
});

test("a skill's description lists its facts", () => {
  const skill = { ...wand, description: "It burns.", cost: 0, cooldown: 1, price: [{ name: "mana", title: "mana", value: 3 }] };
  assert.equal(words.descriptionOf(skill, true), "It burns. Enemy within 4, 3 mana, free action, cooldown 1 turn.");
  assert.equal(words.descriptionOf({ ...wand, target: "self" }, false), "");
});
