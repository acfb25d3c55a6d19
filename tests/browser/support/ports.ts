// Allocates ports that stay free while a test's server is stopped.
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ephemeral range, so that no process that binds port 0 is assigned one. */
const FIRST_PORT = 12_000;
const LAST_PORT = 32_000;
const MAX_WORKERS = 64;
const PORTS_PER_WORKER = Math.floor((LAST_PORT - FIRST_PORT) / MAX_WORKERS);
const MAX_ATTEMPTS = 50;

/** Returns an unused loopback port from this worker's own range. */
export async function findFreePort(): Promise<number> {
  const workerIndex = Number(process.env.TEST_PARALLEL_INDEX ?? 0) % MAX_WORKERS;
  const firstPort = FIRST_PORT + workerIndex * PORTS_PER_WORKER;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
    const port = firstPort + randomInt(PORTS_PER_WORKER);
    const listener = createServer().listen(port, "127.0.0.1");
    try {
      await once(listener, "listening");
    } catch {
      continue;
    }
    await once(listener.close(), "close");
    return port;
  }
  throw new Error(`no free port in ${firstPort}..${firstPort + PORTS_PER_WORKER} after ${MAX_ATTEMPTS} attempts`);
}
