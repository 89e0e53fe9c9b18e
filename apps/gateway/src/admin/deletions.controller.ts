import { Deletion } from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import { Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Deletes } from '../http/openapi';
import { Id } from '../http/parameters';
import { deleteWhole, INVESTIGATION, RUN } from './deletion';

@Controller('v1')
export class DeletionsController {
  constructor(private readonly database: Database) {}

  @ApiTags('Runs')
  @Deletes('runs/:id', {
    summary:
      'Remove a finished run and all its text. Its routes then answer 410',
    returns: Deletion,
  })
  run(@Id() id: string): Promise<Deletion> {
    return deleteWhole(this.database, RUN, id);
  }

  @ApiTags('Investigations')
  @Deletes('investigations/:id', {
    summary:
      'Remove an investigation and all its text. Its routes then answer 410',
    returns: Deletion,
  })
  investigation(@Id() id: string): Promise<Deletion> {
    return deleteWhole(this.database, INVESTIGATION, id);
  }
}
