'use strict';

const { Room, Server } = require('@colyseus/core');
const { schema, t } = require('@colyseus/schema');
const { WebSocketTransport } = require('@colyseus/ws-transport');
const { dice, lineUp, playTurn } = require('./field');

const Fighter = schema({ x: t.uint8(), y: t.uint8(), hp: t.int32() }, 'Fighter');
const Field = schema({ turns: t.uint32(), fighters: t.array(Fighter) }, 'Field');
let rooms = 0;

class FieldRoom extends Room {
  onCreate() {
    const fighters = lineUp().map((start) => Object.assign(new Fighter(), start));
    const roll = dice(++rooms);
    const field = Object.assign(new Field(), { turns: 0 });
    field.fighters.push(...fighters);
    this.state = field;
    this.maxClients = 2;
    // A patch goes out with each turn, and none by the clock.
    Object.assign(this, { patchRate: null });
    this.onMessage('walk', (client, way) => {
      const player = field.turns % 2;
      if (client !== this.clients[player] || !playTurn(fighters, player, way, roll)) return;
      field.turns++;
      this.broadcastPatch();
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('field', FieldRoom);
server.listen(0, '127.0.0.1').then(() => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (transport.server.address());
  console.log(`listening on 127.0.0.1:${port}`);
});
