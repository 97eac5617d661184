// Runs a real nginx on loopback, with the server block that docs/hosting.md gives.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { delimiter, join } from "node:path";
import type { TestContext } from "node:test";
import { CHECKOUT, fixedPort, temporaryFolder, until } from "./harness.ts";

/** Puts a server behind TLS and a sub-path until the test ends, and returns its address there. */
export async function behindNginx(test: Pick<TestContext, "after">, upstream: string): Promise<string> {
  const folder = temporaryFolder();
  const [, address] = await fixedPort();
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const [, documented] = /```nginx\n(.*?)```/s.exec(readFileSync(join(CHECKOUT, "docs/hosting.md"), "utf8")) ?? [];
  const server = documented
    .replace("listen 443", `listen ${address}`)
    .replace("http://127.0.0.1:8080/", upstream)
    .replaceAll("/etc/letsencrypt/live/example.com", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const http = `http { access_log off; ${scratch.join(" ")} ${server} }`;
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid nginx.pid; events {} ${http}`);

  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    env: { PATH: `${process.env.PATH}${delimiter}/usr/sbin` },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(nginx, "close");
  test.after(() => {
    nginx.kill();
    return exited;
  });
  const url = new URL(`https://${address}/play/`);
  await until("nginx listens", async () => {
    const socket = connect(Number(url.port), url.hostname);
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => undefined,
    );
  });
  return url.href;
}
