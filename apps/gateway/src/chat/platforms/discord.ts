import { Name } from '@inquest/contracts';
import { accepted, check } from '@inquest/input';
import { commandText, DISCORD_FLAGS, pressed } from '@inquest/rules/chat';
import type { Environment } from '@inquest/service';
import { createPublicKey, verify } from 'node:crypto';
import { z } from 'zod';
import { bytesOf, fieldsOf } from '../../hooks/hook';
import { isRecent, type Adapter, type Incoming } from '../adapter';

const PING = 1;
const PONG = 1;
const MESSAGE_RESPONSE = 4;
const THREAD_CHANNELS = [10, 11, 12];

export const Settings = z.object({
  INQUEST_DISCORD_PUBLIC_KEY: z
    .string()
    .regex(/^[\da-f]{64}$/i, { error: 'must be 64 hexadecimal digits' })
    .transform((hex) => {
      const x = Buffer.from(hex, 'hex').toString('base64url');
      const key = { kty: 'OKP', crv: 'Ed25519', x };
      return createPublicKey({ format: 'jwk', key });
    })
    .optional()
    .describe("The Discord application's public key."),
});

// These become parts of URLs.
const Snowflake = z.string().regex(/^\d{1,20}$/);
const Token = z.string().regex(/^[\w-][\w.=-]*$/);
const User = z.object({ id: Snowflake });

const Interaction = z
  .object({
    id: Snowflake,
    application_id: Snowflake,
    token: Token,
    channel: z.object({
      id: Snowflake,
      type: z.int(),
      parent_id: Snowflake.nullish(),
    }),
    data: z.union([
      z.object({ custom_id: Name }),
      z.object({
        name: Name,
        options: z.array(z.object({ value: z.string() })).default([]),
      }),
    ]),
  })
  // In a server, and in a direct message.
  .and(
    z.object({ member: z.object({ user: User }) }).or(z.object({ user: User })),
  );

export function discord(environment: Environment): Adapter {
  const key = environment.read(Settings).INQUEST_DISCORD_PUBLIC_KEY;
  return {
    variable: 'INQUEST_DISCORD_PUBLIC_KEY',
    isGenuine(request) {
      const timestamp = request.get('X-Signature-Timestamp') ?? '';
      if (!key || !isRecent(timestamp)) return false;
      const signed = Buffer.concat([Buffer.from(timestamp), bytesOf(request)]);
      const signature = request.get('X-Signature-Ed25519') ?? '';
      return verify(null, signed, key, Buffer.from(signature, 'hex'));
    },
    translate(request) {
      const fields = fieldsOf(request);
      return fields.type === PING
        ? { answer: { type: PONG } }
        : interaction(accepted(check(Interaction, fields)));
    },
  };
}

function interaction(sent: z.infer<typeof Interaction>): Incoming {
  const { id, application_id, token, channel, data } = sent;
  const { user } = 'member' in sent ? sent.member : sent;
  // The parent of a channel that is no thread is its category.
  const parent_id = THREAD_CHANNELS.includes(channel.type) && channel.parent_id;
  const where = parent_id
    ? { channel_id: parent_id, thread_id: channel.id }
    : { channel_id: channel.id };
  return {
    id,
    message: {
      place: { type: 'discord', ...where },
      author: { id: user.id, is_bot: false },
      ...('custom_id' in data
        ? pressed(data.custom_id)
        : { text: commandText(`/${data.name}`, data.options[0]?.value ?? '') }),
      reply_to: `${application_id}/${token}`,
    },
    acknowledge: (content) => ({
      type: MESSAGE_RESPONSE,
      data: { content, flags: DISCORD_FLAGS.ephemeral },
    }),
  };
}
