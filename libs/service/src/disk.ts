import { Refused } from '@inquest/contracts';
import { Database, DISK_FULL } from '@inquest/event-store';
import { DEFAULT_MIN_FREE_MIB, diskProblem } from '@inquest/rules/access';
import { Injectable } from '@nestjs/common';
import { existsSync } from 'node:fs';
import { statfs } from 'node:fs/promises';
import { z } from 'zod';
import { Environment, numberFrom } from './settings';

const RETRY_SECONDS = 30;

export const DiskSettings = z.object({
  INQUEST_DATABASE_DISK: z
    .string()
    .refine(existsSync, { error: "must be a folder on the database's disk" })
    .optional()
    .describe("A folder on PostgreSQL's disk, watched for free room."),
  INQUEST_MIN_FREE_MIB: numberFrom(0, 1e9)
    .default(DEFAULT_MIN_FREE_MIB)
    .describe('With less room there, new work is refused.'),
});

/** Whether the database has room. PostgreSQL cannot say until it has none, so its disk is looked at. */
@Injectable()
export class Disk {
  private readonly settings;

  constructor(
    private readonly database: Database,
    environment: Environment,
  ) {
    this.settings = environment.read(DiskSettings);
  }

  async problem(): Promise<string | undefined> {
    const { INQUEST_DATABASE_DISK: folder, INQUEST_MIN_FREE_MIB } =
      this.settings;
    const low =
      folder && diskProblem(folder, await statfs(folder), INQUEST_MIN_FREE_MIB);
    return low ?? (this.database.isOutOfRoom ? DISK_FULL : undefined);
  }

  async requireRoom(): Promise<void> {
    const message = await this.problem();
    if (message)
      throw new Refused({
        code: 'disk_full',
        message,
        retry_after_seconds: RETRY_SECONDS,
      });
  }

  /** An upload may be larger than the room that there was when it began. */
  async *whileRoom<Chunk>(chunks: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) {
      await this.requireRoom();
      yield chunk;
    }
  }
}
