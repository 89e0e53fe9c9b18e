import { Artifact, Name, Refused } from '@inquest/contracts';
import { Controller, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from './run-reader';

@ApiTags('Reports')
@Controller('v1/runs/:id/artifacts')
export class ArtifactsController {
  constructor(private readonly reader: RunReader) {}

  @Reads(':artifact_id', {
    summary: 'The excerpt behind a citation, as the agent read it',
    returns: Artifact,
  })
  async get(
    @Id() id: string,
    @Param('artifact_id', { schema: Name }) artifact_id: string,
  ): Promise<Artifact> {
    const { artifacts } = (await this.reader.load(id)).state;
    const cited = Object.values(artifacts).find(({ id }) => id === artifact_id);
    if (cited) return cited;
    throw new Refused({
      code: 'not_found',
      message: `Run ${id} cites no artifact ${artifact_id}. Use a citation's artifact_id.`,
    });
  }
}
