import type { TaskName } from '@inquest/contracts';
import { compose, solve } from './answer';
import { plan } from './plan';
import { reviewPlan, verify } from './review';
import type { Task } from './task';

export const TASKS: Record<TaskName, Task> = {
  plan,
  review_plan: reviewPlan,
  solve,
  compose,
  verify,
};
