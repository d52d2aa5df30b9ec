import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium, type Browser, type Page } from "playwright-core";

export const sizes = {
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};
export type Size = keyof typeof sizes;

/** Only a failing test waits this long. */
export const patienceMs = Number(process.env.FRAY_PATIENCE_MS ?? 60_000);

const complaints = new WeakMap<Page, string[]>();

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find((path) => existsSync(path));
  assert(executablePath, "chromium is not on PATH; on Debian, run: apt-get install chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page on a device of its own, which shares no storage with the others. */
export async function newDevice(browser: Browser, size: Size = "desktop"): Promise<Page> {
  const context = await browser.newContext({ ...sizes[size], reducedMotion: "reduce" });
  context.setDefaultTimeout(patienceMs);
  const page = await context.newPage();
  const heard: string[] = [];
  complaints.set(page, heard);
  page.on("pageerror", (error) => heard.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) heard.push(message.text());
  });
  return page;
}

/**
 * Fails on an uncaught error, a breach of the Content-Security-Policy, a page that scrolls sideways, or any finding of
 * axe-core. With $FRAY_SCREENSHOTS, it first saves NAME-WIDTH.png in that folder.
 */
export async function checkScreen(page: Page, name: string) {
  const width = page.viewportSize()?.width ?? 0;
  const folder = process.env.FRAY_SCREENSHOTS;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    await page.screenshot({ path: join(folder, `${name}-${width}.png`) });
  }
  assert.deepEqual(complaints.get(page) ?? [], [], name);
  assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} scrolls sideways`);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const findings = await page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary ?? ""}`));
  });
  assert.deepEqual(findings, [], name);
}

/** Checks the screen at both sizes, for a test that runs at only one. */
export async function checkBothSizes(page: Page, name: string) {
  const own = page.viewportSize();
  for (const { viewport } of Object.values(sizes)) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await checkScreen(page, name);
  }
  if (own) await page.setViewportSize(own);
}
