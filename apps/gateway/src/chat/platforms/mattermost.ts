import { Name } from '@inquest/contracts';
import { accepted, check } from '@inquest/input';
import { commandText } from '@inquest/rules/chat';
import { severalOf, type Environment } from '@inquest/service';
import { z } from 'zod';
import { fieldsOf, isSecret } from '../../hooks/hook';
import type { Adapter, Incoming } from '../adapter';

export const Settings = z.object({
  INQUEST_MATTERMOST_TOKENS: severalOf(z.string()).describe(
    'The tokens of all Mattermost commands and outgoing webhooks.',
  ),
});

const said = { text: z.string().default(''), channel_id: Name, user_id: Name };

const Command = z.object({
  ...said,
  command: z.string(),
  root_id: z.string().max(26).optional(),
  response_url: z.url(),
});

const OutgoingWebhook = z.object({
  ...said,
  post_id: Name,
  trigger_word: z.string().default(''),
  file_ids: z.string().default(''),
});

export function mattermost(environment: Environment): Adapter {
  const tokens = environment.read(Settings).INQUEST_MATTERMOST_TOKENS;
  return {
    variable: 'INQUEST_MATTERMOST_TOKENS',
    // Mattermost signs nothing. A command's Authorization header can hold an OAuth token instead.
    isGenuine(request) {
      const { token } = fieldsOf(request);
      return tokens.some((each) => isSecret(token, each));
    },
    translate(request) {
      const fields = fieldsOf(request);
      return 'command' in fields ? command(fields) : post(fields);
    },
  };
}

function command(fields: unknown): Incoming {
  const { command, text, channel_id, user_id, root_id, response_url } =
    accepted(check(Command, fields));
  return {
    id: response_url,
    message: {
      place: {
        type: 'mattermost',
        channel_id,
        thread_id: root_id || undefined,
      },
      author: { id: user_id, is_bot: false },
      text: commandText(command, text),
      reply_to: response_url,
    },
    acknowledge: (line) => ({ response_type: 'ephemeral', text: line }),
  };
}

/** A webhook with no trigger word sends all that is said in its channel, and that is chatter. */
function post(fields: unknown): Incoming {
  const { text, channel_id, user_id, post_id, trigger_word, file_ids } =
    accepted(check(OutgoingWebhook, fields));
  if (!trigger_word) return { answer: {} };
  return {
    id: post_id,
    message: {
      place: { type: 'mattermost', channel_id },
      author: { id: user_id, is_bot: false },
      text: text.replace(trigger_word, ''),
      attachments: file_ids.match(/\w+/g)?.map((name) => ({ name })),
    },
  };
}
