import { z } from 'zod';
import { Stance } from '../run/graph';
import { FinalPhase } from '../run/report';
import { Citation } from '../workspace/evidence';

export const MAX_CHALLENGED_HYPOTHESES = 16;

/** What a run is to test. It is a copy, so that the investigation can be deleted. */
export const ChallengeSpec = z.object({
  investigation_id: z.string(),
  /** The run's problem goes on with the hypotheses and the findings, so its start is no title. */
  title: z.string().optional(),
  /** The first is requirement R1, and so on. */
  hypotheses: z.array(z.object({ id: z.string(), text: z.string() })),
});
export type ChallengeSpec = z.infer<typeof ChallengeSpec>;

/** A claim of the run's report. It is a copy, so that the run can be deleted. */
export const Evidence = z
  .object({
    claim_id: z.string(),
    text: z.string(),
    stance: Stance.exclude(['neutral']),
    status: z.enum(['verified', 'provisional']),
    citations: z.array(Citation),
  })
  .meta({ id: 'Evidence' });
export type Evidence = z.infer<typeof Evidence>;

export const Verdict = z.object({
  hypothesis_id: z.string(),
  verdict: z.enum(['supported', 'contradicted', 'mixed', 'no_evidence']),
  provisional: z.boolean().meta({
    description: 'It rests on evidence that no critic accepted.',
  }),
  evidence: z.array(Evidence),
  gaps: z
    .array(z.string())
    .meta({ description: 'What the run left unresolved, and why.' }),
});
export type Verdict = z.infer<typeof Verdict>;

export const ChallengeRef = z.object({
  run_id: z.string(),
  workspace_id: z.string(),
  hypothesis_ids: z.array(z.string()),
});
export type ChallengeRef = z.infer<typeof ChallengeRef>;

export const ChallengeOutcome = z.object({
  phase: FinalPhase,
  verdicts: z.array(Verdict),
});

export const Challenge = ChallengeRef.extend({
  /** `entry_count`: how many steps and revisions were recorded before it came. */
  outcome: ChallengeOutcome.extend({ entry_count: z.int() }).optional(),
});
export type Challenge = z.infer<typeof Challenge>;
