/** Remembers the scripts and styles that the page loads, to tell whether a restarted server has others. */
export class Bundle {
  private readonly loaded = new Map<string, Promise<string | undefined>>();

  constructor() {
    new PerformanceObserver((entries) => {
      for (const { name } of entries.getEntries()) {
        const url = new URL(name);
        if (url.origin !== location.origin || !/\.(m?js|css)$/.test(url.pathname) || this.loaded.has(name)) continue;
        this.loaded.set(name, read(name, "force-cache"));
      }
    }).observe({ type: "resource", buffered: true });
  }

  /** A file that cannot be read just now counts as unchanged. */
  async hasChanged(): Promise<boolean> {
    for (const [url, loaded] of this.loaded) {
      const [before, now] = await Promise.all([loaded, read(url, "no-cache")]);
      if (before !== undefined && now !== undefined && before !== now) return true;
    }
    return false;
  }
}

async function read(url: string, cache: RequestCache): Promise<string | undefined> {
  try {
    const response = await fetch(url, { cache, priority: "low" });
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}
