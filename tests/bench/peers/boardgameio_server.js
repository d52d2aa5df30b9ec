'use strict';

const { INVALID_MOVE } = require('boardgame.io/core');
const { Server } = require('boardgame.io/server');
const { lineUp, playTurn } = require('./field');

/** @type {import('boardgame.io').Game} */
const field = {
  name: 'field',
  seed: 1,
  // With undo, every update would carry earlier states too.
  disableUndo: true,
  setup: () => ({ fighters: lineUp() }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    walk: {
      client: false,
      move: ({ G, playerID, random }, way) =>
        playTurn(G.fighters, Number(playerID), way, (sides) => random.Die(sides)) ? undefined : INVALID_MOVE,
    },
  },
};

// It takes no host, but hands its port to `listen` as it is.
const loopback = /** @type {any} */ ({ host: '127.0.0.1', port: 0 });
Server({ games: [field], origins: [] })
  .run({ port: loopback })
  .then(({ appServer }) => {
    const { port } = /** @type {import('node:net').AddressInfo} */ (appServer.address());
    console.log(`listening on 127.0.0.1:${port}`);
  });
