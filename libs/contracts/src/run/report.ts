import { z } from 'zod';
import { Claim, Gap, Requirement, Step } from './graph';
import { QualityReport } from './quality';

export const MAX_DISPLAY_CHARACTERS = 131_072;

export const FinalPhase = z.enum(['answered', 'partial', 'cancelled']);
export type FinalPhase = z.infer<typeof FinalPhase>;

export const ReportClaim = Claim.extend({
  status: z.enum(['verified', 'provisional', 'stale']),
  analytical: z
    .boolean()
    .meta({ description: 'The claim rests on reasoning and cites nothing.' }),
  node_id: z.string(),
}).meta({ id: 'Claim' });
export type ReportClaim = z.infer<typeof ReportClaim>;

export const RequirementState = Requirement.extend({
  status: z.enum(['open', 'verified', 'provisional', 'unresolved']),
}).meta({ id: 'Requirement' });
export type RequirementState = z.infer<typeof RequirementState>;

export const Report = z.object({
  id: z.string(),
  run_id: z.string(),
  phase: FinalPhase,
  stop_reason: z
    .string()
    .meta({ description: 'Why the run stopped, in a sentence.' }),
  analysed: z
    .boolean()
    .meta({ description: 'False when no model had a part in it.' }),
  sources_checked: z.boolean().meta({
    description: 'The citations were compared with the files at the end.',
  }),
  repositories: z
    .array(
      z.object({
        name: z.string().meta({ example: '@repos/billing' }),
        git_url: z.string().optional(),
        commit: z.string(),
        is_dirty: z.boolean().meta({
          description: 'A working tree with uncommitted changes was read.',
        }),
      }),
    )
    .optional()
    .meta({
      description: 'The git repositories, as they were when the run started.',
    }),
  answer: z.string().meta({
    description:
      'Markdown. Each claim stands in it with its `path:line`, followed by its id, such as `[C1]`.',
  }),
  steps: z.array(Step),
  claims: z.array(ReportClaim),
  requirements: z.array(RequirementState),
  assumptions: z.array(z.string()),
  unresolved: z.array(Gap),
  limitations: z.array(z.string()),
  critic_notes: z.array(z.string()).default([]).meta({
    description:
      'What a critic noticed beside the answer. Nobody has checked these.',
  }),
  quality: QualityReport.optional().meta({ description: 'In quality mode.' }),
  display_text: z.string().meta({
    description: 'The report as Markdown, the same on every surface.',
  }),
});
export type Report = z.infer<typeof Report>;
