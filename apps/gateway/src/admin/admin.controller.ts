import {
  AuditResult,
  Batch,
  DeadLetter,
  DeadLettersQuery,
  pageOf,
  PruneBody,
  PruneResult,
  RebuildResult,
  Refused,
  Replay,
  ReplayBody,
  type Page,
} from '@inquest/contracts';
import { Database, deadLetters, replayDeadLetters } from '@inquest/event-store';
import { Body, Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';
import { audit } from './audit';
import { prune } from './prune';
import { rebuild } from './rebuild';

@ApiTags('Administration')
@Controller('v1/admin')
export class AdminController {
  constructor(private readonly database: Database) {}

  @Reads('dead-letters', {
    summary: 'Messages that were set aside after their handler kept failing',
    returns: pageOf(DeadLetter),
  })
  deadLetters(
    @Query({ schema: DeadLettersQuery }) query: DeadLettersQuery,
  ): Promise<Page<DeadLetter>> {
    return deadLetters(this.database, query);
  }

  @Acts('dead-letters/replay', {
    summary: 'Try one dead letter again, or all',
    returns: Replay,
  })
  async replay(
    @Body({ schema: ReplayBody }) { id }: ReplayBody,
  ): Promise<Replay> {
    const replayed = await replayDeadLetters(this.database, id);
    if (replayed > 0 || !id) return { replayed };
    const message = `There is no dead letter ${id}. It may have been replayed already.`;
    throw new Refused({ code: 'not_found', field: 'id', message });
  }

  @Reads('audit', {
    summary: "Check a batch of the event log against inquest's promises",
    returns: AuditResult,
  })
  audit(@Query({ schema: Batch }) batch: Batch): Promise<AuditResult> {
    return audit(this.database, batch);
  }

  @Acts('rebuild', {
    summary: 'Derive a batch of the listings and the attempt queue from events',
    returns: RebuildResult,
  })
  rebuild(@Body({ schema: Batch }) batch: Batch): Promise<RebuildResult> {
    return rebuild(this.database, batch);
  }

  @Acts('prune', {
    summary:
      'Delete a batch of the finished work that has lain idle, and records past their retention',
    returns: PruneResult,
  })
  prune(@Body({ schema: PruneBody }) body: PruneBody): Promise<PruneResult> {
    return prune(this.database, body);
  }
}
