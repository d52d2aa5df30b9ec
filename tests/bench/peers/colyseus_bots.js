'use strict';

const { Client } = require('@colyseus/sdk');

require('./bots').run(async (address, hear) => {
  const client = new Client(`ws://${address}`);
  const seats = [await client.create('field')];
  seats.push(await client.joinById(seats[0].roomId));
  seats.forEach((seat, player) => seat.onStateChange((field) => hear(player, field.turns, field.fighters)));
  return (player, way) => seats[player].send('walk', way);
});
