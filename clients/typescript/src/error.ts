import type { ErrorCode } from "./generated/wire.js";

/**
 * A server's code, or one of the library's: `closed` if there is no link and will be none, and `not_following` if the
 * client has left the match that the call was for.
 */
export type FailureCode = ErrorCode | "closed" | "not_following";

/** Every promise of the library fails with this. `code` is for programs, and `message` for people. */
export class FrayError extends Error {
  override readonly name = "FrayError";

  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message);
  }

  /** The same request may succeed later. */
  get isTemporary(): boolean {
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}

export function notFollowing(): FrayError {
  return new FrayError("not_following", "you no longer follow that match");
}
