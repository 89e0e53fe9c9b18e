import {
  Refused,
  StoredSource,
  UploadQuery,
  type Idempotency,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { secretFileRefusal } from '@inquest/secrets';
import { Disk } from '@inquest/service';
import { unpack } from '@inquest/unpack';
import { Controller, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Acts } from '../http/openapi';
import { IdempotencyKey } from '../http/parameters';

@ApiTags('Runs')
@Controller('v1/sources')
export class SourcesController {
  constructor(
    private readonly store: EventStore,
    private readonly disk: Disk,
  ) {}

  @Acts('', {
    summary:
      "Upload a log or other text, plain or gzipped, for a run's `sources`",
    returns: StoredSource,
    status: 201,
  })
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  async upload(
    @Query({ schema: UploadQuery }) { name }: UploadQuery,
    @Req() request: Request,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<StoredSource> {
    const upload = await this.receive(name, request);
    if (!idempotency) return upload;
    const first = await this.store.sources.firstWithKey(
      upload,
      idempotency.key,
    );
    if (first.name === name && first.digest === upload.digest) return first;
    throw new Refused({
      code: 'idempotency_mismatch',
      message: 'This Idempotency-Key came with another upload. Use a new key.',
    });
  }

  private async receive(name: string, request: Request): Promise<StoredSource> {
    const refusal = secretFileRefusal(name);
    if (refusal) throw new Refused({ ...refusal, field: 'name' });
    if (request.is('multipart'))
      throw new Refused({
        code: 'malformed_request',
        message:
          'Send the file itself as the body, not a form. With curl, that is --data-binary @FILE.',
      });
    // The connection must outlast a refusal, which is sent on it.
    const body = request.iterator({ destroyOnReturn: false });
    try {
      return await this.store.sources.save(
        name,
        this.disk.whileRoom(unpack(name, body)),
      );
    } catch (error) {
      if (!request.errored) throw error;
      throw new Refused({
        code: 'malformed_request',
        message: `The upload of ${name} broke off. Send it again.`,
      });
    } finally {
      // Some callers read no answer until they have sent everything.
      request.removeAllListeners('readable').resume();
    }
  }
}
