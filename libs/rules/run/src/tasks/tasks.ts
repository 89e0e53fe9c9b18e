import type { Mode, TaskName } from '@inquest/contracts';
import { compare } from '../quality/compare';
import { correct } from '../quality/correct';
import { planWithChecks, reviewPlanWithChecks } from '../quality/plan';
import { hasTools, settingsOf, type Job, type Run } from '../state';
import { compose, draft } from './answer';
import { plan } from './plan';
import { reviewPlan, verify } from './review';
import type { Task } from './task';
import { unaided } from './unaided';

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

export const taskOf = (run: Run, { task }: Job): Task =>
  hasTools(run)
    ? (VARIANTS[settingsOf(run).mode][task] ?? TASKS[task])
    : unaided;
