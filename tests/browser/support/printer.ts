// A mock network receipt printer on loopback, which records its jobs.
import { once } from "node:events";
import { createServer } from "node:net";
import { findFreePort } from "./ports";

const DRAWER_PULSE_COMMAND = Buffer.from([0x1b, 0x70]);
const RASTER_COMMAND = Buffer.from([0x1d, 0x76, 0x30, 0x00]);

export class LoopbackPrinter {
  private readonly jobs: Buffer[] = [];
  private port = 0;
  private readonly listener = createServer((socket) => {
    const chunks: Buffer[] = [];
    socket.on("data", (chunk: Buffer) => chunks.push(chunk));
    socket.on("end", () => this.jobs.push(Buffer.concat(chunks)));
  });

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  /** The number of commands to open the drawer. */
  get drawerPulseCount(): number {
    return this.jobs.filter((job) => job.indexOf(DRAWER_PULSE_COMMAND) === 0).length;
  }

  /** The size of each printout, in dots. */
  get printouts(): { width: number; height: number }[] {
    return this.jobs
      .filter((job) => job.includes(RASTER_COMMAND))
      .map((job) => {
        const printout = { width: 0, height: 0 };
        for (let offset = job.indexOf(RASTER_COMMAND); offset >= 0;) {
          const [bytesPerRow, rowCount] = [job.readUInt16LE(offset + 4), job.readUInt16LE(offset + 6)];
          printout.width = 8 * bytesPerRow;
          printout.height += rowCount;
          offset = job.indexOf(RASTER_COMMAND, offset + 8 + bytesPerRow * rowCount);
        }
        return printout;
      });
  }

  /** A restart reuses the previous port. */
  async start(): Promise<void> {
    this.port ||= await findFreePort();
    await once(this.listener.listen(this.port, "127.0.0.1"), "listening");
  }

  async stop(): Promise<void> {
    if (this.listener.listening) await once(this.listener.close(), "close");
  }
}
