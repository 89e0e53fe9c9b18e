import { Bus } from '@inquest/bus';
import { listModels, ModelCatalog, ModelsQuery } from '@inquest/contracts';
import { Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';

@ApiTags('Models')
@Controller('v1/models')
export class ModelsController {
  constructor(private readonly bus: Bus) {}

  @Reads('', {
    summary: 'The models that can be named, and the state of each connection',
    returns: ModelCatalog,
  })
  list(
    @Query({ schema: ModelsQuery }) query: ModelsQuery,
  ): Promise<ModelCatalog> {
    return this.bus.call(listModels, query);
  }
}
