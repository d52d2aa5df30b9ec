'use strict';
// The engine benchmark's wanderers in rot.js, which keeps no events. Arguments: actors, width, height, turns.

const { RNG, Scheduler } = require('rot-js');
const { WAYS, checksum } = require('./field');

const [count, width, height, turns] = process.argv.slice(2).map(Number);
// 0 is nobody, and any other number is one more than a place in `actors`.
const occupants = new Int32Array(width * height);

class Wanderer {
  /** @param {number} number */
  constructor(number) {
    let cell = 0;
    do cell = RNG.getUniformInt(0, occupants.length - 1);
    while (occupants[cell] !== 0);
    occupants[cell] = number + 1;
    this.x = cell % width;
    this.y = Math.floor(cell / width);
    this.hp = 1e9;
    this.speed = 50 + 50 * (number % 4);
  }

  getSpeed() {
    return this.speed;
  }

  wander() {
    const way = WAYS[RNG.getUniformInt(0, WAYS.length - 1)];
    const x = this.x + way[0];
    const y = this.y + way[1];
    if (x < 0 || x >= width || y < 0 || y >= height) return;
    const from = this.y * width + this.x;
    const to = y * width + x;
    if (occupants[to] !== 0) {
      actors[occupants[to] - 1].hp -= RNG.getUniformInt(1, 6) + RNG.getUniformInt(1, 6);
      return;
    }
    occupants[to] = occupants[from];
    occupants[from] = 0;
    this.x = x;
    this.y = y;
  }
}

RNG.setSeed(1);
const actors = Array.from({ length: count }, (_, number) => new Wanderer(number));
const scheduler = new Scheduler.Speed();
for (const actor of actors) scheduler.add(actor, true);

/** @returns {number} Seconds of CPU. */
function play() {
  const before = process.cpuUsage();
  for (let turn = 0; turn < turns; turn++) scheduler.next().wander();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

// The first time warms up the compiler.
play();
console.log(JSON.stringify({ items_per_second: turns / play(), label: checksum(actors).toString(16) }));
