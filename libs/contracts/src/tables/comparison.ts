import { z } from 'zod';
import { ExampleLine, ReadingNotes } from './query';

const Time = z.string().meta({ example: '2026-01-05T14:00:00.000Z' });

export const OnsetOrigin = z
  .enum(['request', 'alert', 'question', 'data'])
  .meta({
    description: 'Where the onset was taken from.',
  });
export type OnsetOrigin = z.infer<typeof OnsetOrigin>;

/** As it was written. A time of day gets its date from the files. */
export const OnsetHint = z.object({
  text: z.string(),
  from: OnsetOrigin.exclude(['data']),
});
export type OnsetHint = z.infer<typeof OnsetHint>;

export const ShiftKind = z
  .enum([
    'log_started',
    'log_rose',
    'log_stopped',
    'log_fell',
    'span_errors',
    'time_lost',
    'latency',
    'metric',
  ])
  .meta({
    description:
      'A log template that starts, rises, stops or falls; spans that fail; time lost between caller and callee; slower work; or a metric that moves.',
  });
export type ShiftKind = z.infer<typeof ShiftKind>;

export const Shift = z
  .object({
    kind: ShiftKind,
    text: z.string().meta({ description: 'What changed, with its numbers.' }),
    before: z.number(),
    after: z.number(),
    unit: z.string().meta({
      description: 'Of `before`, `after` and the series. A metric has its own.',
      example: 'lines/min',
    }),
    is_symptom: z.boolean().meta({
      description:
        'It shows that the service suffers, not that it is the cause.',
    }),
    query: z
      .object({
        sql: z.string(),
        columns: z.array(z.string()),
        rows: z.array(z.array(z.unknown())),
      })
      .meta({
        description:
          'Where the numbers come from. POST /v1/query gives the same rows.',
      }),
    series: z
      .object({
        step_seconds: z.number(),
        points: z.array(z.object({ time: Time, value: z.number().nullable() })),
        lines_sql: z.string().meta({
          description:
            'A SELECT of the `source`, `line` and `time` of the lines behind the steps. A lower `rank` is a better example.',
        }),
      })
      .meta({
        description:
          'Even steps, one of which starts at the onset. A step with no data has null.',
      }),
    examples: z.array(ExampleLine),
  })
  .meta({ id: 'Shift' });
export type Shift = z.infer<typeof Shift>;

export const Suspect = z
  .object({
    service: z.string(),
    score: z
      .number()
      .meta({ description: 'Orders the suspects. It is not a probability.' }),
    shifts: z.array(Shift),
  })
  .meta({ id: 'Suspect' });
export type Suspect = z.infer<typeof Suspect>;

export const Change = z
  .object({
    kind: z.enum(['commit', 'rollout']),
    time: Time,
    text: z.string(),
    commit: z.string().optional(),
    service: z.string().optional(),
    example: ExampleLine.optional(),
  })
  .meta({ id: 'Change' });
export type Change = z.infer<typeof Change>;

export const IncidentComparison = z
  .object({
    onset: Time,
    onset_from: OnsetOrigin,
    summary: z.string(),
    suspects: z
      .array(Suspect)
      .meta({ description: 'Likeliest first. Empty when nothing is unusual.' }),
    changes: z.array(Change).meta({
      description: 'Commits and rollouts just before the onset, newest first.',
    }),
    notes: ReadingNotes,
  })
  .meta({ id: 'IncidentComparison' });
export type IncidentComparison = z.infer<typeof IncidentComparison>;
