import { z } from 'zod';
import { defineCall } from '../call';

export const MAX_DESTINATIONS = 8;

export const WebhookDestination = z.strictObject({
  type: z.literal('webhook'),
  url: z
    .url({
      protocol: /^https?$/,
      error: 'must be a URL such as https://hooks.example.com/inquest',
    })
    .max(2048, { error: 'must be at most 2,048 characters' })
    .meta({ example: 'https://hooks.example.com/inquest' }),
});
export type WebhookDestination = z.infer<typeof WebhookDestination>;

export const CHAT_PLATFORMS = ['slack', 'mattermost', 'discord'] as const;
export type ChatPlatform = (typeof CHAT_PLATFORMS)[number];

export const ChatDestination = z.object({
  type: z.enum(CHAT_PLATFORMS),
  channel_id: z.string(),
  thread_id: z.string().optional(),
  /** The id of the one person to show it to, where the platform allows. */
  only_for: z.string().optional(),
  /** The response URL or interaction token of the command that it answers. */
  reply_to: z.string().optional(),
  /** The run that replies in its thread are about, if it is not that run's own post. */
  run_id: z.string().optional(),
});
export type ChatDestination = z.infer<typeof ChatDestination>;

/**
 * Where a run's pauses and report go. Any field may be a secret, so destinations are kept in the
 * delivery stream alone, whose events no route lists.
 */
export const Destination = z.discriminatedUnion('type', [
  WebhookDestination,
  ChatDestination,
]);
export type Destination = z.infer<typeof Destination>;

/** The destinations that a caller of the API may name. */
export const DeliverTo = z
  .array(WebhookDestination)
  .max(MAX_DESTINATIONS, {
    error: `must have at most ${MAX_DESTINATIONS} destinations`,
  })
  .meta({ description: "Each must be on the operator's allow-list." });

/** Refuses a destination that the delivery service would not send to. */
export const checkDestinations = defineCall({
  service: 'delivery',
  name: 'check-destinations',
  input: z.object({ destinations: z.array(Destination) }),
  output: z.object({}),
});
