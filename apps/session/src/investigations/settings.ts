import { Environment, numberFrom } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const Variables = z.object({
  INQUEST_HISTORY_TOKENS: numberFrom(0, 10_000_000)
    .int()
    .default(24_000)
    .describe("How much of an investigation's history a model is shown."),
  INQUEST_ASSISTANT_MODEL: z
    .string()
    .optional()
    .describe('The model that reviews a `thinkdeep` step.'),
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
