// Spawns the project's binaries.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";

import { join, resolve } from "node:path";
import { promisify } from "node:util";

const ROOT = resolve(import.meta.dirname, "../../..");
const BINARY_DIRECTORY = resolve(ROOT, process.env.ROSHID_BIN ?? "target/debug");

export const UI_DIRECTORY = resolve(ROOT, process.env.ROSHID_UI ?? "ui/dist");
export const PASSWORD = "a long test password";

type Program = "roshid-cli" | "roshid-server";

const buildEnvironment = (overrides: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv => ({
  ...process.env,
  ROSHID_PASSWORD: PASSWORD,
  ...overrides,
});

/** Runs `program` to completion and returns its stdout. Rejects on a non-zero exit code. */
export async function runProgram(
  program: Program,
  args: string[],
  input = "",
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const execution = promisify(execFile)(join(BINARY_DIRECTORY, program), args, { env: buildEnvironment(env) });
  execution.child.stdin?.end(input || undefined);
  return (await execution).stdout;
}

/** A child process that runs until it is killed. */
export class Service {
  stdout = "";
  stderr = "";
  private readonly child;
  private readonly exited: Promise<unknown>;

  constructor(program: Program, args: string[]) {
    this.child = spawn(join(BINARY_DIRECTORY, program), args, {
      env: buildEnvironment(),
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.child.stdout.on("data", (chunk: Buffer) => (this.stdout += chunk.toString()));
    this.child.stderr.on("data", (chunk: Buffer) => (this.stderr += chunk.toString()));
    this.exited = once(this.child, "close");
  }

  /** Polls `probe` until it returns a truthy value. Throws with the process's stderr if the process exits first. */
  async waitUntil<Value>(probe: () => Promise<Value | undefined> | Value | undefined): Promise<Value> {
    for (;;) {
      const value = await probe();
      if (value) return value;
      const exit = await Promise.race([this.exited, new Promise((resolve) => setTimeout(resolve, 20))]);
      if (exit) throw new Error(`${this.child.spawnfile} exited before it was ready:\n${this.stderr}`);
    }
  }

  /** Sends SIGKILL, to simulate a crash. */
  async kill(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.exited;
  }
}
