import { FrayError } from "./error.js";

export interface SocketListener {
  opened(): void;
  /** One whole message. */
  received(text: string): void;
  /** Also if it could not be opened. */
  closed(): void;
}

export interface Socket {
  send(text: string): void;
  close(): void;
}

/** Starts to open a link, and tells the listener nothing before it has returned. */
export type OpenSocket = (url: string, listener: SocketListener) => Socket;

/** Uses the platform's WebSocket, or the package `ws` where there is none, as in Node before 22. */
export async function webSockets(): Promise<OpenSocket> {
  const Kind = typeof WebSocket === "undefined" ? ((await import("ws")).default as unknown as typeof WebSocket) : WebSocket;
  return (url, listener) => {
    const socket = new Kind(url);
    socket.onopen = () => {
      listener.opened();
    };
    socket.onmessage = ({ data }) => {
      listener.received(String(data));
    };
    socket.onerror = socket.onclose = () => {
      listener.closed();
    };
    return {
      send: (text) => {
        socket.send(text);
      },
      close: () => {
        socket.close();
      },
    };
  };
}

/** Takes `ws://`, `wss://`, `http://`, `https://` or a bare `host:port`. */
export function socketUrl(address: string | URL): string {
  const text = String(address).replace(/^http(s?:\/\/)/i, "ws$1");
  try {
    const url = new URL(text.includes("://") ? text : `ws://${text}`);
    if (url.protocol === "ws:" || url.protocol === "wss:") return url.origin + url.pathname + url.search;
  } catch {
    // The error below says more.
  }
  throw new FrayError("bad_request", `"${String(address)}" is no server's address; write it like ws://127.0.0.1:7777`);
}
