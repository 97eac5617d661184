// The server that the page came from.
const PROBE_TIMEOUT_MS = 3000;

export function socketUrl(): string {
  const url = new URL("ws", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return url.href;
}

/** A proxy answers with 502 to 504 while the server behind it is down. Any other answer is worth a WebSocket. */
export async function serverIsUp(): Promise<boolean> {
  try {
    const { status } = await fetch("healthz", { method: "HEAD", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    return status < 502 || status > 504;
  } catch {
    return false;
  }
}
