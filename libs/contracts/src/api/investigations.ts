import { z } from 'zod';
import { Spend } from '../attempt/spec';
import { ChallengeRef, Verdict } from '../investigation/challenge';
import {
  ConfidenceLevel,
  Hypothesis,
  RecordedStep,
  StepRef,
  StepReview,
} from '../investigation/step';
import { THINKING_MODES } from '../models/settings';
import { FinalPhase } from '../run/report';
import { Timestamp, wholeNumber } from './pages';
import { StartRunBody } from './run-bodies';
import { RunQuery, RunSummary } from './runs';
import { MAX_STEP_NUMBER, StepNumber } from './steps';

const texts = z.array(z.string());
const stepNumbers = z.array(z.int());

export const InvestigationPhase = z.enum(['open', 'concluded']);
export type InvestigationPhase = z.infer<typeof InvestigationPhase>;

export const InvestigationSummary = RunSummary.pick({
  id: true,
  question: true,
  created_at: true,
  updated_at: true,
})
  .extend({
    phase: InvestigationPhase,
    workspace_id: z.string().nullable().meta({
      description:
        'The last that a step named, or else that of the last challenge.',
    }),
  })
  .meta({ id: 'InvestigationSummary' });
export type InvestigationSummary = z.infer<typeof InvestigationSummary>;

export const Summary = z.union([RunSummary, InvestigationSummary]);
export type Summary = z.infer<typeof Summary>;

export const InvestigationQuery = RunQuery.pick({ at: true });
export type InvestigationQuery = z.infer<typeof InvestigationQuery>;

export const StepQuery = z.object({
  revision: wholeNumber(1, MAX_STEP_NUMBER)
    .optional()
    .meta({ description: 'Default: the latest.' }),
  wait: RunQuery.shape.wait.meta({
    description: 'Seconds to wait for the analysis.',
  }),
});
export type StepQuery = z.infer<typeof StepQuery>;

export const ForkBody = z.strictObject({ at_step: StepNumber });
export type ForkBody = z.infer<typeof ForkBody>;

export const ChallengeBody = StartRunBody.omit({
  problem: true,
  no_mask: true,
  continue_from: true,
  follow_up_to: true,
  postmortem: true,
  tools: true,
  plain: true,
  session_id: true,
});
export type ChallengeBody = z.infer<typeof ChallengeBody>;

export const ChallengeView = ChallengeRef.extend({
  phase: z.enum(['running', ...FinalPhase.options]).meta({
    description: '`running` until its verdicts are here, also while paused.',
  }),
}).meta({ id: 'Challenge' });
export type ChallengeView = z.infer<typeof ChallengeView>;

export const VerdictView = Verdict.omit({ hypothesis_id: true })
  .extend({
    run_id: z.string(),
    open: z.boolean().meta({
      description: 'It holds a contradiction that nothing since has answered.',
    }),
  })
  .meta({ id: 'Verdict' });
export type VerdictView = z.infer<typeof VerdictView>;

export const HypothesisView = Hypothesis.extend({
  status: z.enum(['proposed', 'active', 'validated', 'refuted', 'superseded']),
  confidence: ConfidenceLevel,
  confidence_history: z.array(
    z.object({ step_number: z.int(), confidence: ConfidenceLevel }),
  ),
  steps_for: stepNumbers,
  steps_against: stepNumbers,
  contradicted: z.boolean().meta({
    description: 'No later step has supported, revised or refuted it.',
  }),
  verdicts: z
    .array(VerdictView)
    .meta({ description: 'One from each challenge, oldest first.' }),
}).meta({ id: 'Hypothesis' });
export type HypothesisView = z.infer<typeof HypothesisView>;

export const Advice = z.object({
  ready_to_conclude: z.boolean(),
  reasons: texts.meta({ description: 'What stands in the way.' }),
  notes: texts.meta({ description: 'Worth knowing, but not in the way.' }),
  stuck: z.boolean(),
  suggestion: z.enum(['fork', 'narrow', 'review', 'challenge']).nullable(),
});
export type Advice = z.infer<typeof Advice>;

export const StepReviewView = StepReview.extend({
  same_model: z.boolean().meta({
    description: 'The model that analysed the step, in a fresh context.',
  }),
}).meta({ id: 'StepReview' });
export type StepReviewView = z.infer<typeof StepReviewView>;

/** A step that is recorded, and whose analysis may still be on its way. */
export const StepReceipt = StepRef.extend({ session_id: z.string() }).meta({
  id: 'StepReceipt',
});
export type StepReceipt = z.infer<typeof StepReceipt>;

const StepFacts = RecordedStep.pick({
  step_number: true,
  revision: true,
  total_steps: true,
  next_step_required: true,
  confidence: true,
  findings: true,
  relevant_context: true,
  issues_found: true,
}).extend({
  timestamp: Timestamp,
  review: StepReviewView.nullable(),
  usage: Spend,
  warnings: texts,
});
export type StepFacts = z.infer<typeof StepFacts>;

export const StepResult = z
  .object({
    result: z.string().meta({ description: 'The analysis and next steps.' }),
    session_id: z.string(),
    metadata: StepFacts.extend({
      provider: z.string(),
      model: z.string().meta({ description: 'The one that really answered.' }),
      thinking_mode: z.enum(THINKING_MODES),
      hypothesis: z.string().nullable(),
      files_checked: texts.meta({ description: 'Of all steps so far.' }),
      relevant_files: texts.meta({ description: 'Of all steps so far.' }),
      relevant_files_this_step: texts,
      hypotheses: z.array(
        HypothesisView.pick({
          id: true,
          text: true,
          status: true,
          confidence: true,
          verdicts: true,
        }),
      ),
      analysed: z.boolean().meta({ description: 'False under `offline`.' }),
      advice: Advice,
    }),
  })
  .meta({ id: 'StepResult' });
export type StepResult = z.infer<typeof StepResult>;

export const StepView = StepFacts.extend({
  step: z.string(),
  hypothesis_id: z.string().nullable(),
  files_checked: texts,
  relevant_files: texts,
  status: z.enum(['analysing', 'analysed', 'not_analysed', 'failed']),
  model: z.string().nullable(),
  analysis: z.string().nullable(),
  error: z.string().nullable(),
}).meta({ id: 'InvestigationStep' });
export type StepView = z.infer<typeof StepView>;

export const InvestigationView = InvestigationSummary.extend({
  version: z.int(),
  forked_from: z.object({ id: z.string(), at_step: z.int() }).nullable(),
  steps: z.array(StepView),
  hypothesis_id: z.string().nullable(),
  hypotheses: z.array(HypothesisView),
  challenges: z.array(ChallengeView),
  confidence: ConfidenceLevel,
  confidence_history: z.array(
    z.object({
      step_number: z.int(),
      hypothesis_id: z.string().nullable(),
      confidence: ConfidenceLevel,
      reviewer_confidence: ConfidenceLevel.nullable(),
    }),
  ),
  files_checked: texts,
  relevant_files: texts,
  advice: Advice,
  usage: Spend.extend({ max_tokens: z.int().nullable() }),
}).meta({ id: 'Investigation' });
export type InvestigationView = z.infer<typeof InvestigationView>;

export const InvestigationReport = InvestigationSummary.pick({
  id: true,
  phase: true,
})
  .extend({
    display_text: z
      .string()
      .meta({ description: 'The write-up, as Markdown.' }),
  })
  .meta({ id: 'InvestigationReport' });
export type InvestigationReport = z.infer<typeof InvestigationReport>;
