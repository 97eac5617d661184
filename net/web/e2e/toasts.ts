// A toast goes by itself after a few seconds, which a busy machine can miss. So the page keeps a list of them.
import type { Page } from "playwright-core";
import { until } from "./harness.ts";

function keepToasts(): void {
  const shown: string[] = [];
  Object.assign(globalThis, { shownToasts: shown });
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof Element && node.matches(".toast, .server-notice")) shown.push(node.textContent ?? "");
    }
  }).observe(document, { childList: true, subtree: true });
}

/** Returns a function that waits until a toast or a server's notice with some text has been shown, from now on. */
export async function watchToasts(page: Page): Promise<(text: string) => Promise<unknown>> {
  await page.addInitScript(keepToasts);
  await page.evaluate(keepToasts);
  return (text) =>
    until(`a toast says ${text}`, async () =>
      (await page.evaluate<string[]>("shownToasts")).some((shown) => shown.includes(text)),
    );
}
