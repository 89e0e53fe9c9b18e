import { Environment, numberFrom } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

const Variables = z.object({
  INQUEST_HISTORY_TOKENS: numberFrom(0, 10_000_000).int().default(24_000),
  INQUEST_ASSISTANT_MODEL: z.string().optional(),
});

@Injectable()
export class InvestigationSettings {
  readonly history_tokens: number;
  readonly assistant_model: string | undefined;

  constructor(environment: Environment) {
    const variables = environment.read(Variables);
    this.history_tokens = variables.INQUEST_HISTORY_TOKENS;
    this.assistant_model = variables.INQUEST_ASSISTANT_MODEL;
  }
}
