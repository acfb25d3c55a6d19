// A real roshid-server on a loopback port, which a test can stop, start and administer.
import { findFreePort } from "./ports";
import { runProgram, Service } from "./processes";

export class Server {
  private port = 0;
  private service: Service | undefined;

  constructor(private readonly database: string) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** A restart reuses the previous port. */
  async start(): Promise<void> {
    this.port ||= await findFreePort();
    const listen = `127.0.0.1:${this.port}`;
    this.service = new Service("roshid-server", ["--database", this.database, "serve", "--listen", listen]);
    await this.service.waitUntil(() =>
      fetch(`${this.url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  }

  async stop(): Promise<void> {
    await this.service?.kill();
  }

  /** Runs `roshid-server ARGS` on its database. */
  runAdmin(...args: string[]): Promise<string> {
    return runProgram("roshid-server", ["--database", this.database, ...args]);
  }

  /** Adds an account, and a shop in taka that it owns. */
  async addShop(shop = "shop", owner = "owner"): Promise<void> {
    await this.runAdmin("account", "add", owner);
    await this.runAdmin("shop", "add", shop, "--owner", owner, "--currency", "BDT", "--timezone", "Asia/Dhaka");
  }

  async getTotals(shop = "shop"): Promise<{ sales: number; total: string }> {
    const { sales, total } = JSON.parse(await this.runAdmin("shop", "show", shop, "--json"));
    return { sales, total };
  }
}
