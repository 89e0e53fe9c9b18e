import { ImportResult } from '@inquest/contracts';
import {
  blame,
  Database,
  exportLines,
  Import,
  StoredScope,
} from '@inquest/event-store';
import { Disk } from '@inquest/service';
import { Controller, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { Acts, Reads } from '../http/openapi';
import { WaitSignals } from '../http/wait-signals';
import { STREAMS } from './deciders';
import { deriveRows } from './rebuild';

const JSON_LINES = 'application/jsonl';

@ApiTags('Administration')
@Controller('v1/admin')
export class TransferController {
  constructor(
    private readonly database: Database,
    private readonly waitSignals: WaitSignals,
    private readonly disk: Disk,
  ) {}

  @Reads('export', {
    summary: 'The whole store as of one moment, as JSON Lines',
    returns: z.string(),
  })
  @ApiProduces(JSON_LINES)
  export(@Res() response: Response): Promise<void> {
    const signal = this.waitSignals.of(response);
    return this.database.snapshot(async (sql) => {
      // A failure breaks the connection, so that no caller takes a part for the whole.
      await pipeline(exportLines(sql), response.type(JSON_LINES), {
        signal,
      }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
    });
  }

  @Acts('import', {
    summary: 'Load an export, all or nothing',
    returns: ImportResult,
  })
  @ApiConsumes(JSON_LINES)
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  async import(@Req() request: Request): Promise<ImportResult> {
    // A refusal can reach a caller who is still sending only if the rest is read.
    const bytes = request.iterator({
      destroyOnReturn: false,
    }) as AsyncIterable<Buffer>;
    try {
      return await this.database.transaction(async (sql) => {
        const { rows, scopes } = await new Import(sql, STREAMS).load(
          this.disk.whileRoom(bytes),
        );
        for (const [name, line] of scopes) {
          await deriveRows(sql, new StoredScope(sql, name)).catch(
            (error: unknown) => {
              throw blame(line, error);
            },
          );
        }
        return { rows };
      });
    } finally {
      request.resume();
    }
  }
}
