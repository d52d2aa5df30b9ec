'use strict';
// Over bare socket.io: boardgame.io's own client would make the load slower than the server.

const { io } = require('socket.io-client');

/** @param {string} url @param {object} fields @returns {Promise<any>} */
async function ask(url, fields) {
  const headers = { 'content-type': 'application/json' };
  const answer = await fetch(url, { method: 'POST', headers, body: JSON.stringify(fields) });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

require('./bots').run(async (address, hear) => {
  const lobby = `http://${address}/games/field`;
  const { matchID } = await ask(`${lobby}/create`, { numPlayers: 2 });
  /** @type {((way: number) => void)[]} */
  const seats = [];
  for (const playerID of ['0', '1']) {
    const seat = await ask(`${lobby}/${matchID}/join`, { playerID, playerName: 'bot' });
    const payload = { type: 'walk', playerID, credentials: seat.playerCredentials };
    const link = io(`http://${address}/field`, { forceNew: true, reconnection: false, transports: ['websocket'] });
    await new Promise((synced) => link.once('sync', synced).emit('sync', matchID, playerID, payload.credentials, 2));
    let turns = 0;
    link.on('update', (_, state) => hear(Number(playerID), (turns = state._stateID), state.G.fighters));
    seats.push((way) => {
      link.emit('update', { type: 'MAKE_MOVE', payload: { ...payload, args: [way] } }, turns, matchID, playerID);
    });
  }
  return (player, way) => seats[player](way);
});
