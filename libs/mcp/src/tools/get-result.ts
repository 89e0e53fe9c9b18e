import { Refused, StepNumber } from '@inquest/contracts';
import { z } from 'zod';
import { fullId, Id, isInvestigation } from '../ids';
import { awaitRun } from '../run-outcome';
import { defineTool } from '../tool';
import { awaitStep } from './thinkdeep';

export const getResult = defineTool({
  name: 'get_result',
  description:
    "Wait for, or fetch again, a run's report or a thinkdeep step's analysis. It spends nothing.",
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    id: Id.describe('Of a run or an investigation.'),
    step_number: StepNumber.optional().describe('Default: the latest.'),
  }),
  options: ['wait_seconds'],
  async run({ id: typed, step_number }, call) {
    const id = await fullId(call.client, typed, 'runs', 'investigations');
    if (!isInvestigation(id)) return awaitRun(id, call);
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
