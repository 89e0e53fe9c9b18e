import type {
  ModelBinding,
  NodeStatus,
  Role,
  TaskName,
} from '@inquest/contracts';
import { settingsOf, type Run } from './state';

export const ROLE_OF: Record<TaskName, Role> = {
  plan: 'planner',
  review_plan: 'critic',
  solve: 'solver',
  compose: 'synthesizer',
  verify: 'critic',
};

/** The job that each status asks for. Work that finishes a node comes before work that opens one. */
export const TASKS_BY_URGENCY: [NodeStatus, TaskName][] = [
  ['verifying', 'verify'],
  ['composing', 'compose'],
  ['reviewing_plan', 'review_plan'],
  ['ready', 'solve'],
  ['planning', 'plan'],
];

export const modelFor = (run: Run, task: TaskName): ModelBinding =>
  settingsOf(run).models[ROLE_OF[task]];
