import type { Mode, TaskName } from '@inquest/contracts';
import { compare } from '../quality/compare';
import { correct } from '../quality/correct';
import { planWithChecks, reviewPlanWithChecks } from '../quality/plan';
import { isBaseline, nodeOf, settingsOf, type Job, type Run } from '../state';
import { amend } from './amend';
import { compose, draft } from './answer';
import { baseline } from './baseline';
import { plan } from './plan';
import { reviewPlan } from './review-plan';
import type { Task } from './task';
import { verify } from './verify';

const TASKS: Record<TaskName, Task> = {
  plan,
  review_plan: reviewPlan,
  solve: draft('solve'),
  solve_alternative: draft('solve_alternative'),
  compose,
  verify,
  compare,
  correct,
};

const VARIANTS: Record<Mode, Partial<typeof TASKS>> = {
  standard: {},
  quality: { plan: planWithChecks, review_plan: reviewPlanWithChecks },
};

export function taskOf(run: Run, { task, node_id }: Job): Task {
  if (isBaseline(run)) return baseline;
  if (nodeOf(run, node_id).amending) return amend;
  return VARIANTS[settingsOf(run).mode][task] ?? TASKS[task];
}
