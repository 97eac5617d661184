// Steps that the tests of match games share.
import type { TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { ask, until, visit } from "./harness.ts";

/** Takes a new visitor, under a name, from the front page through the waiting room into the first lobby. */
export async function enterLobby(
  test: TestContext,
  browser: Browser,
  url: string,
  name: string,
  options?: Parameters<typeof visit>[3],
): Promise<Page> {
  const page = await visit(test, browser, url, options);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Lobbies" }).click();
  await page.getByRole("button", { name: "Join" }).first().click();
  await page.locator(".members").getByText(name).waitFor();
  return page;
}

/** Returns the players that a page draws, which are of kind 0 in every game. */
export function playersOn(page: Page) {
  return ask(page, ({ frame, players }) =>
    Array.from({ length: frame.living }, (_, row) => row)
      .filter((row) => frame.kind[row] === 0)
      .map((row) => ({
        name: players.get(frame.owner[row])?.name,
        x: frame.x[row],
        y: frame.y[row],
        size: frame.size[row],
        extra: frame.extra[row],
      })),
  );
}

/** Waits until a page draws a player, and returns them. */
export function sees(page: Page, name: string) {
  return until(`${name} is in view`, async () => (await playersOn(page)).find((player) => player.name === name));
}
