'use strict';
// The workload's rules for the peers: what packs/workload says for Fray, with four directions in place of eight.

const WAYS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const PLAYERS = 2;
const MONSTERS_AFTER_EACH = 4;

/** @typedef {{x: number, y: number, hp: number}} Fighter */
/** @typedef {(sides: number) => number} Roll Gives 1 to `sides`. */

/** @returns {Fighter[]} The players, then the monsters. */
function lineUp() {
  return [11, 13].flatMap((y) => [16, 18, 20, 22, 24].map((x) => ({ x, y, hp: 1e9 })));
}

/** @param {Fighter[]} fighters @param {number} who @param {number} way @param {Roll} roll */
function walk(fighters, who, way, roll) {
  const walker = fighters[who];
  const x = walker.x + WAYS[way][0];
  const y = walker.y + WAYS[way][1];
  if (x < 0 || x >= 40 || y < 0 || y >= 25) return;
  const met = fighters.findIndex((other) => other.x === x && other.y === y);
  if (met < 0) {
    walker.x = x;
    walker.y = y;
  } else if (met < PLAYERS !== who < PLAYERS) {
    fighters[met].hp -= roll(6) + roll(6);
  }
}

/**
 * @param {Fighter[]} fighters @param {number} player @param {number} way @param {Roll} roll
 * @returns {boolean} Whether that is a way to go.
 */
function playTurn(fighters, player, way, roll) {
  if (!Number.isInteger(way) || !WAYS[way]) return false;
  walk(fighters, player, way, roll);
  const first = PLAYERS + player * MONSTERS_AFTER_EACH;
  for (let who = first; who < first + MONSTERS_AFTER_EACH; who++) walk(fighters, who, roll(WAYS.length) - 1, roll);
  return true;
}

/** @param {number} seed @returns {Roll} */
function dice(seed) {
  let state = seed;
  return (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return 1 + Math.floor((state / 2 ** 32) * sides);
  };
}

/** @param {Iterable<Fighter>} fighters @returns {number} */
function checksum(fighters) {
  let sum = 0;
  for (const { x, y, hp } of fighters) sum = (Math.imul(sum, 31) + x + 1024 * y + hp) >>> 0;
  return sum;
}

module.exports = { WAYS, checksum, dice, lineUp, playTurn };
