import type { StartRunBody } from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { noSuchRun } from '../refusals';
import { modelsToInherit } from '../roles';
import type { Run } from '../state';

/** A request for a follow-up, with the models that it leaves out taken from the earlier run. */
export function followUpRequest(
  body: StartRunBody,
  earlier: Run,
): Checked<StartRunBody> {
  const { id, spec, report } = earlier;
  const field = 'follow_up_to';
  if (!spec) return { refusal: { ...noSuchRun(id), field } };
  if (!report) {
    const message = `Run ${id} has not ended. Wait for it, or steer it.`;
    return { refusal: { code: 'report_not_ready', field, message } };
  }
  if (body.workspace_id !== spec.workspace.id || body.continue_from) {
    const message = `A follow-up reads the workspace of its run, ${spec.workspace.id}, and continues no other run.`;
    return { refusal: { code: 'invalid_input', field, message } };
  }
  const names = modelsToInherit(earlier)
    .filter(([role]) => role !== 'alternative' && !body.model)
    .map(([role, { name }]) => [role, name] as const);
  return {
    value: {
      ...body,
      mode: body.mode ?? 'standard',
      memory: body.memory ?? spec.memory !== undefined,
      models: { ...Object.fromEntries(names), ...body.models },
    },
  };
}
