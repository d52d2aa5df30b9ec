'use strict';
// What `fray load` is to Fray, in a closed loop. Arguments: HOST:PORT, matches, seconds to warm up, seconds to measure.

const { setTimeout: sleep } = require('node:timers/promises');
const { checksum, dice } = require('./field');

const TURN_IN_CHECKSUM = 16;

/** @typedef {(player: number, turns: number, fighters: Iterable<import('./field').Fighter>) => void} Hear */
/** @typedef {(player: number, way: number) => void} Send */

/** @param {(address: string, hear: Hear) => Promise<Send>} seatTwo Makes a match, and joins it with two players. */
async function run(seatTwo) {
  const [matches, warmUp, seconds] = process.argv.slice(3).map(Number);
  let commands = 0;
  let sum = 0;
  const openers = [];
  for (let match = 1; match <= matches; match++) {
    const roll = dice(match);
    let sent = 0;
    const play = () => send(sent++ % 2, roll(4) - 1);
    const send = await seatTwo(process.argv[2], (player, turns, fighters) => {
      if (sent === 0 || turns !== sent || player !== turns % 2) return;
      if (turns === TURN_IN_CHECKSUM) sum = (sum + checksum(fighters)) >>> 0;
      commands++;
      play();
    });
    openers.push(play);
  }
  openers.forEach((play) => play());
  await sleep(1000 * warmUp);
  console.error('measuring');
  const start = performance.now();
  commands = 0;
  await sleep(1000 * seconds);
  const rate = (1000 * commands) / (performance.now() - start);
  console.log(JSON.stringify({ commands_per_second: rate, errors: {}, checksum: sum.toString(16) }));
  process.exit();
}

module.exports = { run };
