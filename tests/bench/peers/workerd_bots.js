'use strict';

const { once } = require('node:events');
const { WebSocket } = require('ws');

let matches = 0;

require('./bots').run(async (address, hear) => {
  matches++;
  const seats = [0, 1].map((player) => new WebSocket(`ws://${address}/${matches}/${player}`));
  await Promise.all(seats.map((seat) => once(seat, 'open')));
  seats.forEach((seat, player) => {
    seat.on('message', (text) => {
      const { turns, fighters } = JSON.parse(String(text));
      hear(player, turns, fighters);
    });
  });
  return (player, way) => seats[player].send(JSON.stringify({ way }));
});
