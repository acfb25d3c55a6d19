// A headless till: `roshid-cli serve` on its own data directory.
import { expect, type Page } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import type { CommandArgs, CommandName, CommandReply } from "@/lib/api";
import { runProgram, Service, UI_DIRECTORY } from "./processes";
import type { Server } from "./server";

export class Till {
  private service: Service | undefined;
  private address: URL | undefined;

  constructor(readonly dataDirectory: string) {}

  /** Runs `roshid-cli ARGS` on its data. Use it while the till is stopped. */
  runCli(args: string[], input?: string, env?: NodeJS.ProcessEnv): Promise<string> {
    return runProgram("roshid-cli", ["--data", this.dataDirectory, ...args], input, env);
  }

  /** Signs in to the server's shop, and imports products if a CSV text is given. The till must be stopped. */
  async join(server: Server, productsCsv?: string, login = "owner"): Promise<void> {
    await this.runCli(["sign-in", server.url, login]);
    if (productsCsv === undefined) return;
    await writeFile(`${this.dataDirectory}.csv`, productsCsv);
    await this.runCli(["import", "products", `${this.dataDirectory}.csv`]);
    await this.runCli(["sync"]);
  }

  async start(): Promise<URL> {
    if (this.address) return this.address;
    // Nothing listens or announces itself beyond loopback.
    const loopback = ["--listen", "127.0.0.1:0", "--share-address", "127.0.0.1"];
    const service = new Service("roshid-cli", [
      "--data",
      this.dataDirectory,
      "serve",
      "--ui",
      UI_DIRECTORY,
      ...loopback,
    ]);
    this.service = service;
    return (this.address = new URL(await service.waitUntil(() => /^(http\S+)\n/m.exec(service.stdout)?.[1])));
  }

  /** Kills the process, to simulate a crash. */
  async stop(): Promise<void> {
    this.address = undefined;
    await this.service?.kill();
  }

  /** Starts the till if necessary, and loads its UI. */
  async open(page: Page): Promise<void> {
    await page.goto((await this.start()).href);
    await expect(page.getByRole("main")).toBeVisible();
  }

  /** Sends a command as the UI does, for set-up or assertions. */
  async runCommand<Name extends CommandName>(command: Name, args?: CommandArgs<Name>): Promise<CommandReply<Name>> {
    const address = await this.start();
    const response = await fetch(new URL("/api/command", address), {
      method: "POST",
      headers: { Authorization: `Bearer ${address.hash.slice(1)}`, "Content-Type": "application/json" },
      body: JSON.stringify({ command, args: args ?? {} }),
    });
    if (!response.ok) throw new Error(`${command}: ${await response.text()}`);
    return response.json();
  }
}
