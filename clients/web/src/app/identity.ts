import { connect, FrayError, type Client } from "fray-client";
import { deviceStore, tabStore } from "./storage";

export interface Identity {
  name: string;
  password: string;
  /** From a game's own accounts. It takes the place of the other two. */
  jwt: string;
}

/** A tab keeps its own name, so two tabs can be two players. */
export function storedIdentity(): Identity {
  return {
    name: tabStore.get("name") || deviceStore.get("name"),
    password: deviceStore.get("password"),
    jwt: tabStore.get("jwt"),
  };
}

export function isRefusal(error: unknown, code: FrayError["code"]): error is FrayError {
  return error instanceof FrayError && error.code === code;
}

/** On this device, the same name is the same player. */
export async function connectAs({ name, password, jwt }: Identity): Promise<Client> {
  const dial = (token: string) =>
    connect(location.origin, { name, password, token, presence: true, turns: true, reconnectForMs: Infinity });
  const kept = jwt ? "" : deviceStore.get(`token.${name}`);
  const client = await dial(jwt || kept).catch((error: unknown) => {
    // A server with a new store knows no old token.
    if (kept && isRefusal(error, "unauthorized")) return dial("");
    throw error;
  });
  tabStore.set("name", name);
  tabStore.set("jwt", jwt);
  if (!jwt) {
    deviceStore.set(`token.${name}`, client.token);
    deviceStore.set("password", password);
  }
  return client;
}
