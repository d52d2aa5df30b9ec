// Measures the page on `swarm`: the bytes of a first visit, and the work of a frame. Run `npm run benchmark -w web`.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import type { Browser, Page, Request } from "playwright-core";
import { launch, type Size, sizes } from "../support/browser";
import { sourcePath } from "../support/programs";
import { Server } from "../support/server";
import { arrive, button } from "../support/visitor";

const warmUpFrames = 60;
const measuredFrames = 240;
const zoomStepsToSeeAll = 5;

/** As they came over the wire, with their headers, and what gzip makes of their bodies. */
async function bytesOf(requests: Request[]) {
  const bytes = { sent: 0, gzipped: 0 };
  for (const request of requests) {
    const { responseBodySize, responseHeadersSize } = await request.sizes();
    bytes.sent += responseBodySize + responseHeadersSize;
    bytes.gzipped += gzipSync((await (await request.response())?.body()) ?? "").length;
  }
  return bytes;
}

/** How long each of the page's next animation callbacks takes, in milliseconds, shortest first. */
function timeFrames(page: Page, count: number): Promise<number[]> {
  return page.evaluate(async (wanted) => {
    const original = requestAnimationFrame.bind(window);
    const byFrame = new Map<number, number>();
    await new Promise<void>((resolve) => {
      window.requestAnimationFrame = (callback) =>
        original((frame) => {
          const start = performance.now();
          callback(frame);
          byFrame.set(frame, (byFrame.get(frame) ?? 0) + performance.now() - start);
          if (byFrame.size === wanted) resolve();
        });
    });
    window.requestAnimationFrame = original;
    return [...byFrame.values()].sort((a, b) => a - b);
  }, count);
}

async function measure(browser: Browser, server: Server, size: Size, zoomSteps: number) {
  const page = await (await browser.newContext({ ...sizes[size], deviceScaleFactor: size === "phone" ? 3 : 1 })).newPage();
  const requests: Request[] = [];
  page.on("request", (request) => requests.push(request));
  const code = await (await server.player("Host")).create("swarm", { seed: 1 });
  await arrive(page, `${server.url}/m/${code}`, "Aki");
  await page.locator(".match-board").waitFor();
  for (let step = 0; step < zoomSteps; step++) await button(page, "Zoom out").dispatchEvent("click");

  // The thread's own clock does not count the time in which other programs have the processor.
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const usedMs = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const read = (wanted: string) => 1000 * (metrics.find(({ name }) => name === wanted)?.value ?? NaN);
    return { scripts: read("ScriptDuration"), all: read("TaskDuration") };
  };
  await timeFrames(page, warmUpFrames);
  const [before, start] = [await usedMs(), performance.now()];
  const frames = await timeFrames(page, measuredFrames);
  const [after, end] = [await usedMs(), performance.now()];
  assert.equal(await page.getByRole("region", { name: "Result" }).count(), 0, "the match ended before the measurement did");

  const bytes = await bytesOf(requests);
  const rounded = (value = NaN) => Number(value.toFixed(1));
  const row = {
    "KB sent": rounded(bytes.sent / 1000),
    "KB gzipped": rounded(bytes.gzipped / 1000),
    "drawing, median ms": rounded(frames[Math.floor(frames.length / 2)]),
    "all scripts, mean CPU ms": rounded((after.scripts - before.scripts) / frames.length),
    "main thread, mean CPU ms": rounded((after.all - before.all) / frames.length),
    "frames a second": Math.round((1000 * frames.length) / (end - start)),
  };
  await page.context().close();
  return row;
}

const server = await Server.start("--pack", sourcePath("server/packs/barrage"));
const browser = await launch();
try {
  console.table({
    phone: await measure(browser, server, "phone", 0),
    desktop: await measure(browser, server, "desktop", 0),
    "desktop, whole map": await measure(browser, server, "desktop", zoomStepsToSeeAll),
  });
} finally {
  await browser.close();
  await server.stop();
}
