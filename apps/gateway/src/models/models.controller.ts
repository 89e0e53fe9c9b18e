import { Bus } from '@inquest/bus';
import {
  checkModel,
  listModels,
  ModelCatalog,
  ModelCheck,
  ModelCheckBody,
  ModelsQuery,
} from '@inquest/contracts';
import { Body, Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';

@ApiTags('Models')
@Controller('v1')
export class ModelsController {
  constructor(private readonly bus: Bus) {}

  @Reads('models', {
    summary: 'The models that can be named, and the state of each connection',
    returns: ModelCatalog,
  })
  list(
    @Query({ schema: ModelsQuery }) query: ModelsQuery,
  ): Promise<ModelCatalog> {
    return this.bus.call(listModels, query);
  }

  /** For administrators, since it spends outside every budget and allowance. */
  @Acts('admin/model-checks', {
    summary:
      'Send a model one tiny request with a tool call, and say what to change',
    returns: ModelCheck,
  })
  check(
    @Body({ schema: ModelCheckBody }) body: ModelCheckBody,
  ): Promise<ModelCheck> {
    return this.bus.call(checkModel, body);
  }
}
