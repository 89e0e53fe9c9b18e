import { z } from 'zod';
import { DeliverTo } from '../delivery/destination';
import { LiveChoice } from '../live/live';
import { THINKING_MODES } from '../models/settings';
import { BUDGET_NAMES, MODES, ON_UNKNOWN, ROLES } from '../run/limits';
import { LimitsSchema } from '../run/spec';
import { Name, UserText } from '../text';
import { EvidenceRequest } from '../workspace/sources';
import { ProfileId } from './models';

export const NoMask = z.boolean().optional().meta({
  description: 'Keep secret-looking values in the text. Default: false.',
});

export const StartRunBody = z.strictObject({
  workspace_id: Name,
  problem: UserText.optional().meta({
    description:
      'Required, except with `continue_from`, where it adds to the earlier problem.',
    example: 'Why do checkouts time out?',
  }),
  continue_from: Name.optional().meta({
    description:
      'A run that has ended. Its accepted nodes are not paid for again.',
  }),
  follow_up_to: Name.optional().meta({
    description:
      'A run that has ended. The problem is a new question, on its sources, claims and models.',
  }),
  postmortem: z.boolean().optional().meta({
    description: 'Answer with a timeline, the impact, the cause and actions.',
  }),
  session_id: Name.optional().meta({
    description: 'Any name of yours. Default: a new session.',
  }),
  model: Name.optional().meta({
    description: 'For every role.',
    example: 'offline',
  }),
  models: z.partialRecord(z.enum(ROLES), Name).optional(),
  thinking_mode: z.enum(THINKING_MODES).optional(),
  mode: z.enum(MODES).optional(),
  budget: z
    .enum(BUDGET_NAMES)
    .optional()
    .meta({ description: 'A preset that `limits` adjusts.' }),
  limits: LimitsSchema.partial().optional(),
  on_unknown: z.enum(ON_UNKNOWN).optional(),
  memory: z.boolean().optional().meta({
    description: 'False: recall no notes, and take none. Default: true.',
  }),
  capture: z.boolean().optional().meta({
    description: 'Keep the exact bodies of model requests. Default: false.',
  }),
  tools: z.boolean().optional().meta({
    description:
      'False: the solver alone answers, with no tools and no files, as a baseline. Default: true.',
  }),
  plain: z.boolean().optional().meta({
    description:
      'True: the solver alone reads and answers, as a plain coding agent would, as a baseline. Default: false.',
  }),
  live: LiveChoice.optional(),
  no_mask: NoMask,
  deliver_to: DeliverTo.optional(),
  profile_id: ProfileId.optional(),
  ...EvidenceRequest.shape,
});
export type StartRunBody = z.infer<typeof StartRunBody>;

export const AskBody = StartRunBody.omit({
  workspace_id: true,
  problem: true,
  continue_from: true,
  follow_up_to: true,
  tools: true,
}).extend({ question: UserText.meta({ example: 'When did that change?' }) });
export type AskBody = z.infer<typeof AskBody>;

/** How a run is to go, whatever its problem. */
export const RunOptions = StartRunBody.omit({
  workspace_id: true,
  problem: true,
  no_mask: true,
  session_id: true,
  // Options outlive a run, and a destination is a secret that must not.
  deliver_to: true,
  tools: true,
  plain: true,
});
export type RunOptions = z.infer<typeof RunOptions>;

/** The options that a workspace can save. What is left out has its default. */
export const ChosenSettings = StartRunBody.pick({
  model: true,
  models: true,
  thinking_mode: true,
  mode: true,
  budget: true,
  limits: true,
  on_unknown: true,
  live: true,
});
export type ChosenSettings = z.infer<typeof ChosenSettings>;

export const ResumeRunBody = z.strictObject({
  choice: Name.optional(),
  settings: ChosenSettings.refine(({ live }) => live === undefined, {
    path: ['live'],
    error: 'can be chosen only when a run starts',
  })
    .optional()
    .meta({
      description: 'Changes for this run alone. What it has used stays used.',
    }),
  profile_id: ProfileId.optional(),
});
export type ResumeRunBody = z.infer<typeof ResumeRunBody>;

export const RunInputBody = z.strictObject({
  text: UserText.meta({ example: 'The schema must not change.' }),
  as_constraint: z.boolean().optional().meta({
    description: 'Add it as a constraint at once, instead of pausing to ask.',
  }),
  no_mask: NoMask,
});
export type RunInputBody = z.infer<typeof RunInputBody>;
