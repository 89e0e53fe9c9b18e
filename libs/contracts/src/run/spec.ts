import { z } from 'zod';
import { ChallengeSpec } from '../investigation/challenge';
import { Note } from '../memory/note';
import { ModelBinding } from '../models/binding';
import { Artifact, WorkspaceRef } from '../workspace/evidence';
import { Inheritance } from './inheritance';
import {
  LIMIT_NAMES,
  LIMITS,
  MODES,
  ON_UNKNOWN,
  ROLES,
  type LimitName,
} from './limits';

function limitSchema(name: LimitName) {
  const { min, max, of } = LIMITS[name];
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .int({ error })
    .min(min, { error })
    .max(max, { error })
    .meta({ description: `The most ${of}.`, example: LIMITS[name].default });
}

export const LimitsSchema = z.strictObject(
  Object.fromEntries(
    LIMIT_NAMES.map((name) => [name, limitSchema(name)]),
  ) as Record<LimitName, z.ZodInt>,
);

/** The settings that a run began with. It keeps them whatever the workspace saves later. */
export const RunSettings = z.object({
  mode: z.enum(MODES),
  models: z.record(z.enum(ROLES), ModelBinding),
  limits: LimitsSchema,
  on_unknown: z.enum(ON_UNKNOWN),
});
export type RunSettings = z.infer<typeof RunSettings>;

/** What a follow-up takes from the run that it asks about. It is a copy, so that one can be deleted. */
export const FollowUpSpec = z.object({
  run_id: z.string(),
  problem: z.string(),
  /** A line for each, with the places that it cites. */
  claims: z.array(z.string()),
  artifacts: z.array(Artifact),
});
export type FollowUpSpec = z.infer<typeof FollowUpSpec>;

export const RunSpec = z.object({
  session_id: z.string(),
  workspace: WorkspaceRef,
  problem: z.string(),
  inheritance: Inheritance.optional(),
  follow_up: FollowUpSpec.optional(),
  postmortem: z.boolean().optional(),
  challenge: ChallengeSpec.optional(),
  /** Of the session's last report. */
  earlier_summary: z.string().optional(),
  settings: RunSettings,
  /** Absent when memory is off: nothing is recalled, and no notes are taken. */
  memory: z.object({ recalled: z.array(Note) }).optional(),
  capture: z.boolean().optional(),
  tools: z.boolean().optional(),
  plain: z.boolean().optional(),
  actor: z.string(),
  trace_id: z.string(),
});
export type RunSpec = z.infer<typeof RunSpec>;
