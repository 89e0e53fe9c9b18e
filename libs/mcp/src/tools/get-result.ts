import {
  INVESTIGATION_PREFIX,
  Name,
  Refused,
  StepNumber,
} from '@inquest/contracts';
import { z } from 'zod';
import { defineTool } from '../tool';
import { awaitRun } from './runs';
import { awaitStep } from './thinkdeep';

export const getResult = defineTool({
  name: 'get_result',
  description:
    "Wait for, or fetch again, a run's report or a thinkdeep step's analysis. It spends nothing.",
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    id: Name.toLowerCase().describe('Of a run or an investigation.'),
    step_number: StepNumber.optional().describe('Default: the latest.'),
  }),
  options: ['wait_seconds'],
  async run({ id, step_number }, call) {
    if (!id.startsWith(INVESTIGATION_PREFIX)) return awaitRun(id, call);
    const { steps } = await call.client.investigations.get(id);
    const step = steps.findLast(
      (each) => each.step_number === (step_number ?? each.step_number),
    );
    if (step) return awaitStep({ ...step, session_id: id }, call);
    throw new Refused({
      code: 'not_found',
      message: `${id} has no step ${step_number}.`,
    });
  },
});
