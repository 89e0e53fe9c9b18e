import { z } from 'zod';
import { ROLES } from './limits';

/** One thing that an answer must show for a requirement to be met. */
export const Check = z.object({
  id: z.string().meta({ example: 'K1' }),
  requirement_id: z.string(),
  text: z.string(),
});
export type Check = z.infer<typeof Check>;

export const MARKS = ['supported', 'contradicted', 'unresolved'] as const;
export const RELATIONS = [
  'agreement',
  'contradiction',
  'complementary',
  'unknown',
] as const;

const Mark = z.object({
  candidate_id: z.string(),
  mark: z.enum(MARKS),
  reason: z.string(),
});

/** The critic's marks for every candidate of a node, on every check. */
export const Comparison = z.object({
  checks: z.array(
    z.object({
      check_id: z.string(),
      relation: z.enum(RELATIONS),
      marks: z.array(Mark),
    }),
  ),
  issues: z.array(z.string()),
  reason: z.string(),
});
export type Comparison = z.infer<typeof Comparison>;

export const CorrectionOrder = z.object({
  kind: z.enum(['repair', 'synthesis']),
  candidate_ids: z
    .array(z.string())
    .meta({ description: 'The candidates to work from.' }),
  instruction: z.string(),
});
export type CorrectionOrder = z.infer<typeof CorrectionOrder>;

export const Correction = CorrectionOrder.extend({
  node_id: z.string(),
  status: z.enum(['under_way', 'delivered', 'interrupted']),
}).meta({ id: 'Correction' });
export type Correction = z.infer<typeof Correction>;

const Contender = z.object({
  id: z.string().meta({ example: 'N1.2' }),
  role: z.enum(ROLES),
  model: z.string(),
  is_correction: z.boolean(),
  outcome: z.enum(['selected', 'not_selected', 'not_assessed']).meta({
    description:
      '`not_selected` does not mean wrong. `not_assessed` means no verdict yet.',
  }),
});
export type Contender = z.infer<typeof Contender>;

/** A node's latest candidates against its checks. */
export const Matrix = z
  .object({
    node_id: z.string(),
    question: z
      .string()
      .meta({ description: "The start of the node's question." }),
    candidates: z.array(Contender),
    missing_drafts: z.array(
      z.object({ role: z.enum(ROLES), reason: z.string() }),
    ),
    checks: z.array(
      Check.extend({
        relation: z.enum(RELATIONS),
        marks: z
          .array(
            Mark.extend({
              mark: z.enum([...MARKS, 'not_assessed']),
              reason: z.string().nullable(),
            }),
          )
          .meta({ description: 'One for each candidate, in their order.' }),
      }),
    ),
    reason: z
      .string()
      .nullable()
      .meta({ description: "For the critic's latest decision." }),
    issues: z
      .array(z.string())
      .meta({ description: 'What the critic holds open.' }),
    correction: Correction.nullable(),
  })
  .meta({ id: 'Matrix' });
export type Matrix = z.infer<typeof Matrix>;

export const QualityReport = z.object({
  selected: Contender.extend({ reason: z.string() })
    .nullable()
    .meta({ description: "The root's winning candidate, and why it won." }),
  corrections: z.array(Correction),
  open_work: z.int().meta({
    description:
      'Unfinished nodes, plus the limitations that the reported candidates admit.',
  }),
  open_issues: z
    .int()
    .meta({ description: "The critic's open issues on live nodes." }),
  matrices: z.array(Matrix),
});
export type QualityReport = z.infer<typeof QualityReport>;
