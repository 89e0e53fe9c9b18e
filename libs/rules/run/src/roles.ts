import {
  rolesOf,
  type ModelBinding,
  type Role,
  type TaskName,
} from '@inquest/contracts';
import { isBaseline, settingsOf, type Run } from './state';

export const ROLE_OF: Record<TaskName, Role> = {
  plan: 'planner',
  review_plan: 'critic',
  solve: 'solver',
  solve_alternative: 'alternative',
  compose: 'synthesizer',
  verify: 'critic',
  compare: 'critic',
  correct: 'synthesizer',
};

export const modelFor = (run: Run, task: TaskName): ModelBinding =>
  settingsOf(run).models[ROLE_OF[task]];

/** The bindings of the roles that the run's mode uses. */
export function modelsInUse(run: Run): [Role, ModelBinding][] {
  const { mode, models } = settingsOf(run);
  const roles: Role[] = isBaseline(run) ? ['solver'] : rolesOf(mode);
  return roles.map((role) => [role, models[role]]);
}

/** The models that a later run takes over from this one: all that it resolved, used or not. */
export function modelsToInherit(run: Run): [Role, ModelBinding][] {
  const { mode, models } = settingsOf(run);
  return rolesOf(mode).map((role) => [role, models[role]]);
}
