import { Bus } from '@inquest/bus';
import { checkLiveSources, LiveSourceList } from '@inquest/contracts';
import { Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';

@ApiTags('Incidents')
@Controller('v1/live-sources')
export class LiveController {
  constructor(private readonly bus: Bus) {}

  @Reads('', {
    summary: 'The live sources, each checked by a request to it',
    returns: LiveSourceList,
  })
  check(): Promise<LiveSourceList> {
    return this.bus.call(checkLiveSources, {});
  }
}
