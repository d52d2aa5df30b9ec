export type { Said } from "./chat.js";
export { Client, connect, isSeatCode, type ClientEvents, type Options } from "./client.js";
export { FrayError, type FailureCode } from "./error.js";
export type { Link } from "./exchange.js";
export type * from "./generated/wire.js";
export { Match, type Fields, type Timing } from "./match.js";
export { MatchModel, type EndReason, type MatchEvents, type MatchMessage } from "./model.js";
export type { OpenSocket, Socket, SocketListener } from "./socket.js";
export { applyEvent, cellsOf, findEntity, hasRounds, isHand, positionOf, runsHave } from "./state.js";
