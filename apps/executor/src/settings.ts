import { Environment, numberFrom } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { delimiter, isAbsolute } from 'node:path';
import { z } from 'zod';

const Variables = z.object({
  INQUEST_MAX_AGENTS: numberFrom(1, 10_000).int().default(6),
  INQUEST_LEASE_SECONDS: numberFrom(1, 3600).default(30),
  INQUEST_WORKSPACE_ROOTS: z
    .string()
    .default('')
    .transform((roots) => roots.split(delimiter).filter(Boolean))
    .refine((roots) => roots.every(isAbsolute), {
      error: `must be absolute paths with "${delimiter}" between them`,
    }),
});

@Injectable()
export class ExecutorSettings {
  readonly slots: number;
  readonly lease_ms: number;
  readonly roots: string[];

  constructor(environment: Environment) {
    const variables = environment.read(Variables);
    this.slots = variables.INQUEST_MAX_AGENTS;
    this.lease_ms = variables.INQUEST_LEASE_SECONDS * 1000;
    this.roots = variables.INQUEST_WORKSPACE_ROOTS;
  }
}
