import { BUDGETS, LIMITS, ROLES } from '@inquest/contracts';
import { expect, it } from '@jest/globals';
import { runSettings } from './run-settings';
import { choicesOf } from './settings';

const all = (model) =>
  Object.fromEntries(ROLES.map((role) => [role, { name: 'm', ...model }]));
const limitsAfterLeaving = (model) =>
  runSettings(choicesOf(runSettings({}, all(model))), all({})).limits;

it('lets limits rise with another model, and never fall', () => {
  expect(limitsAfterLeaving({ local: true }).max_agents).toBe(
    LIMITS.max_agents.default,
  );
  expect(limitsAfterLeaving({ overhead_tokens: 4000 })).toMatchObject(
    BUDGETS.large,
  );
});
