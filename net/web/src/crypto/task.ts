/** So many blocks take a few milliseconds to hash, after which long work lets the page run. */
export const HASHES_PER_TASK = 1 << 13;

/** Yields to the event loop. Unlike a timer, a message is not delayed in a background tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
  });
}
