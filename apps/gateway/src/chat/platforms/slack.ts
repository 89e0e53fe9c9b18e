import { jsonOrText, Name } from '@inquest/contracts';
import { accepted, check } from '@inquest/input';
import { commandText, fromSlackText, pressed } from '@inquest/rules/chat';
import type { Environment } from '@inquest/service';
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { bytesOf, fieldsOf, isSecret } from '../../hooks/hook';
import { isRecent, type Adapter, type Incoming } from '../adapter';

export const Settings = z.object({
  INQUEST_SLACK_SIGNING_SECRET: z
    .string()
    .optional()
    .describe("The Slack app's signing secret."),
});

const Command = z.object({
  command: z.string(),
  text: z.string().default(''),
  channel_id: Name,
  user_id: Name,
  trigger_id: z.string(),
  response_url: z.url(),
});

const Press = z.object({
  actions: z.tuple([z.object({ action_id: Name })]),
  channel: z.object({ id: Name }),
  user: z.object({ id: Name }),
  message: z.object({ thread_ts: Name.optional() }),
  trigger_id: z.string(),
  response_url: z.url(),
});

/** Edits, deletions and joins have other subtypes, and say nothing new. */
const Said = z.object({
  authorizations: z.array(z.object({ user_id: Name })),
  event: z.object({
    type: z.literal('message'),
    subtype: z.enum(['file_share', 'thread_broadcast']).optional(),
    text: z.string().default(''),
    channel: Name,
    user: Name,
    bot_id: z.string().nullish(),
    ts: Name,
    thread_ts: Name.optional(),
    parent_user_id: Name.optional(),
    files: z.array(z.object({ name: z.string().default('') })).optional(),
  }),
});

export function slack(environment: Environment): Adapter {
  const secret = environment.read(Settings).INQUEST_SLACK_SIGNING_SECRET;
  return {
    variable: 'INQUEST_SLACK_SIGNING_SECRET',
    isGenuine(request) {
      const timestamp = request.get('X-Slack-Request-Timestamp') ?? '';
      if (!secret || !isRecent(timestamp)) return false;
      const signature = createHmac('sha256', secret)
        .update(`v0:${timestamp}:`)
        .update(bytesOf(request))
        .digest('hex');
      return isSecret(request.get('X-Slack-Signature'), `v0=${signature}`);
    },
    translate(request) {
      const fields = fieldsOf(request);
      if ('challenge' in fields)
        return { answer: { challenge: fields.challenge } };
      if ('payload' in fields) return press(jsonOrText(String(fields.payload)));
      return 'command' in fields ? command(fields) : event(fields);
    },
  };
}

function command(fields: unknown): Incoming {
  const { command, text, channel_id, user_id, trigger_id, response_url } =
    accepted(check(Command, fields));
  return {
    id: trigger_id,
    message: {
      place: { type: 'slack', channel_id },
      author: { id: user_id, is_bot: false },
      text: commandText(command, fromSlackText(text)),
      reply_to: response_url,
    },
    acknowledge: (line) => ({ response_type: 'ephemeral', text: line }),
  };
}

function press(payload: unknown): Incoming {
  const { actions, channel, user, message, trigger_id, response_url } =
    accepted(check(Press, payload, 'payload'));
  const thread_id = message.thread_ts;
  return {
    id: trigger_id,
    message: {
      place: { type: 'slack', channel_id: channel.id, thread_id },
      author: { id: user.id, is_bot: false },
      ...pressed(actions[0].action_id),
      reply_to: response_url,
    },
  };
}

/** Slack sends all that is said in the channel. Only a mention, or a reply to the bot, goes further. */
function event(fields: unknown): Incoming {
  const said = Said.safeParse(fields).data;
  const bot = said?.authorizations[0]?.user_id;
  if (!said || !bot || said.event.user === bot) return { answer: {} };
  const { text, channel, user, bot_id, ts, thread_ts, parent_user_id, files } =
    said.event;
  const unaddressed = text.replaceAll(`<@${bot}>`, '');
  const unmentioned = unaddressed === text;
  if (unmentioned && parent_user_id !== bot) return { answer: {} };
  return {
    id: ts,
    message: {
      place: { type: 'slack', channel_id: channel, thread_id: thread_ts },
      author: { id: user, is_bot: Boolean(bot_id) },
      text: fromSlackText(unaddressed),
      attachments: files,
      unmentioned,
    },
  };
}
