import type { WebhookDestination } from '@inquest/contracts';
import { isAllowed, webhookBodies } from '@inquest/rules/delivery';
import { Environment, severalOf } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { networkFailure, statusFailure } from '../post-failures';
import { Sender, type Part } from '../sender';

const error = 'must be whsec_ and then 24 to 64 random bytes in base64';

export const Settings = z.object({
  INQUEST_WEBHOOK_ALLOW: severalOf(
    z.url({
      protocol: /^https?$/,
      error: 'must be URLs such as https://hooks.example.com/inquest',
    }),
  ).describe(
    'URLs that reports may be posted to, each with the paths below it.',
  ),
  INQUEST_WEBHOOK_SECRET: severalOf(
    z
      .string()
      .overwrite((secret) => secret.replace(/^whsec_/, ''))
      .pipe(z.base64({ error }).min(32, { error }).max(88, { error })),
  ).describe(
    'The secret that signs webhooks. List two to rotate without a gap.',
  ),
});

/** Posts JSON, signed as Standard Webhooks. */
@Injectable()
export class WebhookSender implements Sender<WebhookDestination> {
  private readonly allowed: URL[];
  private readonly signers: Webhook[];

  constructor(environment: Environment) {
    const { INQUEST_WEBHOOK_ALLOW: urls, INQUEST_WEBHOOK_SECRET: secrets } =
      environment.read(Settings);
    this.allowed = urls.map((url) => new URL(url));
    this.signers = secrets.map((secret) => new Webhook(secret));
  }

  objection(destination: WebhookDestination): string | undefined {
    const url = new URL(destination.url);
    if (url.username || url.password)
      return 'A webhook URL cannot hold a user name or password. Have the receiver check the signature instead.';
    if (!isAllowed(url, this.allowed))
      return `This URL at ${url.origin} is not on the allow-list. The operator can add it to INQUEST_WEBHOOK_ALLOW.`;
    if (this.signers.length === 0)
      return 'There is no secret to sign webhooks with. The operator can set INQUEST_WEBHOOK_SECRET.';
    return undefined;
  }

  readonly parts = webhookBodies;

  async post(
    { url }: WebhookDestination,
    { id, text }: Part,
    signal: AbortSignal,
  ) {
    const now = new Date();
    const signatures = this.signers.map((each) => each.sign(id, now, text));
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          'user-agent': 'inquest',
          'webhook-id': id,
          'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
          'webhook-signature': signatures.join(' '),
        },
        body: text,
        redirect: 'manual',
        signal,
      });
      await response.body?.cancel();
      return response.ok ? undefined : statusFailure(response);
    } catch (error) {
      return networkFailure(error);
    }
  }
}
