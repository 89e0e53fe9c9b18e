import {
  AlertNotification,
  jsonOrText,
  type AlertOutcome,
} from '@inquest/contracts';
import { accepted, check } from '@inquest/input';
import { Environment } from '@inquest/service';
import { Controller, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { z } from 'zod';
import { unauthorized } from '../access/gate';
import { bearerOf } from '../access/secrets';
import { bytesOf, Hook, isSecret } from '../hooks/hook';
import { AlertIntake } from './alert-intake';

export const Settings = z.object({
  INQUEST_ALERTS_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, {
      error: 'must be 16 or more characters, and no space',
    })
    .optional()
    .describe(
      'The bearer token that alerts must carry: 16 characters or more.',
    ),
});

@ApiTags('Hooks')
@Controller()
export class AlertsController {
  private readonly token?: string;

  constructor(
    private readonly intake: AlertIntake,
    environment: Environment,
  ) {
    this.token = environment.read(Settings).INQUEST_ALERTS_TOKEN;
  }

  @Hook('alerts', 'Take a notification from Alertmanager or Grafana')
  async receive(@Req() request: Request): Promise<{ items: AlertOutcome[] }> {
    if (!isSecret(bearerOf(request), this.token))
      throw unauthorized(
        'Send INQUEST_ALERTS_TOKEN as "Authorization: Bearer TOKEN".',
      );
    const body = jsonOrText(bytesOf(request).toString());
    const { alerts } = accepted(check(AlertNotification, body));
    return { items: await this.intake.take(alerts) };
  }
}
