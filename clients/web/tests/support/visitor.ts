import type { Locator, Page } from "playwright-core";

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function seeHeading(page: Page, name: string) {
  return page.getByRole("heading", { name, exact: true }).waitFor();
}

export async function seeTitle(page: Page, words: string) {
  await page.waitForFunction((wanted) => document.title.includes(wanted), words);
}

/** Opens an address on a device that has no name yet, and gives it one. */
export async function arrive(page: Page, url: string, name: string) {
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

export async function chooseFromMenu(page: Page, item: string) {
  await button(page, "Menu").click();
  await button(page.getByRole("dialog"), item).click();
}

export function codeOf(page: Page): string {
  return new URL(page.url()).pathname.replace("/m/", "");
}
