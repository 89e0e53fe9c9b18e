import { z } from 'zod';
import { DeliverTo } from '../delivery/destination';
import { MessageText, Name } from '../text';
import { NoMask, RunOptions } from './run-bodies';
import { Pause } from './runs';

const MAX_ATTACHMENTS = 20;

export const Attachment = z.strictObject({
  name: z.string().max(1000),
  media_type: z.string().max(200).optional(),
});
export type Attachment = z.infer<typeof Attachment>;

export const SessionMessageBody = z.strictObject({
  text: MessageText.default('').meta({
    description: 'A slash command or an ordinary message, as plain text.',
    example: '/deep-planning Why do checkouts time out?',
  }),
  no_mask: NoMask,
  workspace_id: Name.optional().meta({
    description: 'Needed until the session has one.',
  }),
  author: z
    .strictObject({ id: Name.optional(), is_bot: z.boolean().default(false) })
    .optional()
    .meta({ description: "A bot's commands count; its other words do not." }),
  attachments: z.array(Attachment).max(MAX_ATTACHMENTS).optional(),
  shared_channel: z
    .strictObject({
      mentioned: z.boolean().default(false),
      in_thread: z
        .boolean()
        .default(false)
        .meta({ description: "It is a reply in the run's thread." }),
    })
    .optional()
    .meta({
      description:
        'Set where others talk too. Only commands, mentions and replies in the thread count there.',
    }),
  run_options: RunOptions.extend({ deliver_to: DeliverTo.optional() })
    .optional()
    .meta({
      description: 'As in POST /v1/runs, for a run that this message starts.',
    }),
});
export type SessionMessageBody = z.infer<typeof SessionMessageBody>;
export type SessionMessageInput = z.input<typeof SessionMessageBody>;

export const SessionReply = z
  .object({
    kind: z
      .enum(['ignored', 'notice', 'refusal', 'started', 'status', 'answer'])
      .meta({
        description:
          '`ignored` has no text. A `notice` or a `refusal` concerns only the author.',
      }),
    text: z.string().meta({ description: 'Markdown.' }),
    run_id: z.string().optional(),
    investigation_id: z.string().optional(),
    choices: Pause.shape.choices.optional().meta({
      description: 'Answer with `/deep-planning --resume --choice NAME`.',
    }),
    report_id: z.string().optional().meta({
      description: 'The text holds this report. Acknowledge it once shown.',
    }),
  })
  .meta({ id: 'SessionReply' });
export type SessionReply = z.infer<typeof SessionReply>;

export const SessionView = z
  .object({
    id: z.string(),
    workspace_id: z.string(),
    run_ids: z.array(z.string()).meta({ description: 'Oldest first.' }),
    investigation_id: z.string().nullable(),
    armed: z
      .boolean()
      .meta({ description: 'The next message is taken as a problem.' }),
    kept_problem: z
      .string()
      .nullable()
      .meta({ description: 'What `/deep-planning --resume` would start.' }),
    attachments: z.array(Attachment),
  })
  .meta({ id: 'Session' });
export type SessionView = z.infer<typeof SessionView>;
