'use strict';
// Fray under the peers' load, through its TypeScript library. After the arguments of bots.js come the library's
// index.js, and options for its `connect` as JSON.

const { WAYS } = require('./field');

const DIRECTIONS = ['n', 'e', 's', 'w'];
const [library, options] = process.argv.slice(6);
let matches = 0;

/** Fray refuses a step into a wall or a friend, where the peers let it pass the turn. */
function actionFor(match, way) {
  const { at, team } = match.myActor;
  const [x, y] = [at[0] + WAYS[way][0], at[1] + WAYS[way][1]];
  const isFriend = (other) => other.team === team && other.at[0] === x && other.at[1] === y;
  const isBlocked = match.state.map[y][x] === '#' || match.state.entities.some(isFriend);
  return isBlocked ? { kind: 'wait' } : { kind: 'move', dir: DIRECTIONS[way] };
}

function* fightersOf(match) {
  for (const { at, hp } of match.state.entities) yield { x: at[0], y: at[1], hp };
}

require('./bots').run(async (address, hear) => {
  const { connect } = await import(library);
  const clients = await Promise.all([0, 1].map(() => connect(address, { name: 'bot', ...JSON.parse(options) })));
  const code = await clients[0].create('field', { seed: ++matches });
  const seats = [await clients[0].join(code), await clients[1].join(code)];
  for (const [player, seat] of seats.entries()) {
    await seat.until(() => seat.state.status === 'running');
    let turns = 0;
    seat.on('update', () => hear(player, ++turns, fightersOf(seat)));
  }
  // A refusal is left unhandled, and so ends the run.
  return (player, way) => seats[player].command(actionFor(seats[player], way));
});
