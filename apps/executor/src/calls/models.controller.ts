import { Answers } from '@inquest/bus';
import {
  checkModel,
  listModels,
  resolveModel,
  type InputOf,
} from '@inquest/contracts';
import { Models } from '@inquest/models';
import { Controller } from '@nestjs/common';

@Controller()
export class ModelsController {
  constructor(private readonly models: Models) {}

  @Answers(listModels)
  list({ profile_id }: InputOf<typeof listModels>) {
    return this.models.list(profile_id);
  }

  @Answers(checkModel)
  check(input: InputOf<typeof checkModel>) {
    return this.models.check(input);
  }

  @Answers(resolveModel)
  resolve(input: InputOf<typeof resolveModel>) {
    return this.models.resolve(input);
  }
}
