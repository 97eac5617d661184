// A network between a page and its server, which a test can cut.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { TestContext } from "node:test";

/** Returns another address for a server. While the cable is cut, every connection through it is broken. */
export async function layCable(test: Pick<TestContext, "after">, serverUrl: string) {
  const { hostname, port } = new URL(serverUrl);
  const sockets = new Set<Socket>();
  let isCut = false;
  const forward = (from: Socket, to: Socket) => {
    sockets.add(from);
    from.setNoDelay().pipe(to);
    from.on("error", () => to.destroy()).on("close", () => sockets.delete(from));
  };
  const listener = createServer((near) => {
    if (isCut) {
      near.destroy();
      return;
    }
    const far = connect(Number(port), hostname);
    forward(near, far);
    forward(far, near);
  });
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  const mend = () => {
    isCut = false;
  };
  await once(listener.listen(0, "127.0.0.1"), "listening");
  test.after(() => listener.close() && cut());
  return { url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`, cut, mend };
}
