import assert from "node:assert/strict";
import { test } from "node:test";
import type { Request } from "playwright-core";
import { listsPack, useRig } from "./support/rig";
import { arrive, seeTitle } from "./support/visitor";

const rig = useRig();

test("the first load is under 400 KB, all from the server, under a policy that allows no inline script", async (context) => {
  const server = await rig.serve(...listsPack);
  const page = await rig.device();
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  await arrive(page, server.url, "Aki");
  await seeTitle(page, "Lobby");

  let bytes = 0;
  for (const request of requests) {
    assert(request.url().startsWith(`${server.url}/`), request.url());
    const { responseBodySize, responseHeadersSize } = await request.sizes();
    bytes += responseBodySize + responseHeadersSize;
  }
  context.diagnostic(`${bytes} bytes in ${requests.length} responses`);
  assert(bytes > 0 && bytes < 400_000, `${bytes} bytes`);
  await assert.rejects(page.addScriptTag({ content: "document.title = 'inline'" }), /Content Security Policy/);
});
