import { z } from 'zod';
import { Issue } from '../api/steps';
import { Spend } from '../attempt/spec';
import { ModelBinding } from '../models/binding';
import { CONFIDENCE_LEVELS } from './levels';

export const ConfidenceLevel = z.enum(CONFIDENCE_LEVELS);

const texts = z.array(z.string());

/** What never changes about a hypothesis. Its status follows from the steps. */
export const Hypothesis = z.object({
  id: z.string().meta({ example: 'H1' }),
  text: z.string(),
  author: z.enum(['caller', 'model']),
  revises: z.string().nullable(),
});
export type Hypothesis = z.infer<typeof Hypothesis>;

/** `path` ends in `:START-END` where only those lines were given. */
export const StepFile = z.object({ path: z.string(), content: z.string() });
export type StepFile = z.infer<typeof StepFile>;

export const StepRef = z.object({
  step_number: z.int(),
  revision: z.int().meta({ description: 'From 1.' }),
});
export type StepRef = z.infer<typeof StepRef>;

/** What a step keeps just as it was given. */
const reported = {
  step: z.string(),
  findings: z.string(),
  next_step_required: z.boolean(),
  problem_context: z.string().optional(),
  workspace_id: z.string().optional(),
  focus_areas: texts,
  files: z.array(StepFile),
  relevant_files: texts,
  relevant_context: texts,
  issues_found: z.array(Issue),
  supports: texts,
  contradicts: texts,
  refutes: texts,
  warnings: texts,
};

/** How a step is known when it is sent again. */
const identity = {
  fingerprint: z.string(),
  idempotency_key: z.string().optional(),
};

/** A step with its files read and its secrets masked, before the investigation fills in the rest. */
export const StepDraft = z.object({
  step_number: z.int().optional(),
  total_steps: z.int().optional(),
  hypothesis: z.string().optional(),
  confidence: ConfidenceLevel.optional(),
  rivals: texts,
  ...reported,
  ...identity,
});
export type StepDraft = z.infer<typeof StepDraft>;

export const RecordedStep = StepRef.extend({
  total_steps: z.int(),
  /** The one that the caller holds after this step. */
  hypothesis_id: z.string().nullable(),
  confidence: ConfidenceLevel,
  rival_ids: texts,
  ...reported,
  ...identity,
});
export type RecordedStep = z.infer<typeof RecordedStep>;

/** One asking of a model about a step. */
export const Consultation = z.object({
  attempt_id: z.string(),
  model: ModelBinding.pick({
    name: true,
    connection: true,
    thinking_mode: true,
    metered: true,
  }),
  warnings: texts,
});
export type Consultation = z.infer<typeof Consultation>;

export const Analysis = z.discriminatedUnion('status', [
  z.object({
    status: z.literal('replied'),
    text: z.string(),
    model: z.string(),
    proposed_ids: texts,
    warnings: texts,
  }),
  z.object({
    status: z.literal('failed'),
    code: z.enum(['model_failed', 'budget_spent']),
    message: z.string(),
  }),
]);
export type Analysis = z.infer<typeof Analysis>;

export const AGREEMENTS = ['agree', 'partly', 'disagree'] as const;

export const StepReview = z.object({
  status: z.enum(['assessed', 'not_assessed', 'failed']),
  model: z.string(),
  confidence: ConfidenceLevel.nullable().meta({
    description: "The reviewer's own level. Null unless assessed.",
  }),
  agreement: z.enum(AGREEMENTS).nullable(),
  blind_spots: texts,
  reason: z
    .string()
    .meta({ description: 'Why that level, or why there is none.' }),
});
export type StepReview = z.infer<typeof StepReview>;

/** One revision of a step, and what models made of it. A request with no outcome is in flight. */
export const StepEntry = z.object({
  step: RecordedStep,
  recorded_at: z.number(),
  analysis: Consultation.extend({ outcome: Analysis.optional() }).optional(),
  review: Consultation.extend({ outcome: StepReview.optional() }).optional(),
  spend: Spend,
});
export type StepEntry = z.infer<typeof StepEntry>;
