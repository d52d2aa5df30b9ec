// A Durable Object for each match, at /MATCH/PLAYER. workerd holds a message back until what was written before it is on
// the disk, so like Fray it tells nobody of a turn that a crash could lose.

import { DurableObject } from 'cloudflare:workers';
import rules from './field.js';

export class Field extends DurableObject {
  #fighters = rules.lineUp();
  #roll;
  #turns = 0;

  constructor(ctx, env) {
    super(ctx, env);
    ctx.storage.sql.exec('CREATE TABLE IF NOT EXISTS turns (number INTEGER PRIMARY KEY, way INTEGER)');
  }

  fetch(request) {
    const [, match, player] = new URL(request.url).pathname.split('/').map(Number);
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    ours.serializeAttachment({ match, player });
    return new Response(null, { status: 101, webSocket: theirs });
  }

  webSocketMessage(socket, text) {
    const { match, player } = socket.deserializeAttachment();
    if (!this.#roll) this.#wake(match);
    const { way } = JSON.parse(text);
    if (player !== this.#turns % 2 || !this.#play(way)) return;
    this.ctx.storage.sql.exec('INSERT INTO turns VALUES (?, ?)', this.#turns, way);
    const update = JSON.stringify({ turns: this.#turns, fighters: this.#fighters });
    for (const follower of this.ctx.getWebSockets()) follower.send(update);
  }

  // An idle object loses its memory, and keeps its sockets.
  #wake(match) {
    this.#roll = rules.dice(match);
    for (const { way } of this.ctx.storage.sql.exec('SELECT way FROM turns ORDER BY number')) this.#play(way);
  }

  #play(way) {
    const isPlayed = rules.playTurn(this.#fighters, this.#turns % 2, way, this.#roll);
    if (isPlayed) this.#turns++;
    return isPlayed;
  }
}

export default {
  fetch(request, { FIELDS }) {
    const [, match] = new URL(request.url).pathname.split('/');
    return FIELDS.get(FIELDS.idFromName(match)).fetch(request);
  },
};
