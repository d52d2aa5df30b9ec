import type { Page } from "playwright-core";

interface Request {
  type: string;
  match?: string;
}

/** Stands between a page and its server, and can hold back all that the server sends. */
export async function slowLink(page: Page) {
  const sent: Request[] = [];
  let held: (() => void)[] | undefined;
  let notice: ((request: Request) => void) | undefined;
  await page.routeWebSocket(/./, (near) => {
    const far = near.connectToServer();
    near.onMessage((text) => {
      const request = JSON.parse(String(text)) as Request;
      sent.push(request);
      notice?.(request);
      far.send(text);
    });
    far.onMessage((text) => {
      if (held) held.push(() => near.send(text));
      else near.send(text);
    });
  });
  return {
    sent,
    /** Resolves once the page has sent such a request. */
    holdFrom: (isSlow: (request: Request) => boolean) =>
      new Promise<void>((resolve) => {
        notice = (request) => {
          if (!isSlow(request)) return;
          notice = undefined;
          held = [];
          resolve();
        };
      }),
    release() {
      for (const send of held ?? []) send();
      held = undefined;
    },
  };
}
