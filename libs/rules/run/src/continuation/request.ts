import {
  byteLength,
  KIB,
  MAX_TEXT_BYTES,
  type RefusalCode,
  type StartRunBody,
} from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { oneLine } from '@inquest/text';
import { noSuchRun } from '../refusals';
import { modelsToInherit } from '../roles';
import type { Run } from '../state';
import { problemAsSteered } from '../steering/inputs';

/** A request to continue a run, with what it leaves out taken from that run. The budget never is. */
export function continuedRequest(
  body: StartRunBody,
  earlier: Run,
): Checked<StartRunBody & { problem: string }> {
  const no = (code: RefusalCode, field: string, message: string) => ({
    refusal: { code, field, message },
  });
  const { id, spec, report } = earlier;
  if (!spec) return { refusal: { ...noSuchRun(id), field: 'continue_from' } };
  if (!report)
    return no(
      'report_not_ready',
      'continue_from',
      `Run ${id} has not ended. Wait for it, resume it or cancel it first.`,
    );
  if (body.workspace_id !== spec.workspace.id)
    return no(
      'invalid_input',
      'workspace_id',
      `Run ${id} read another workspace, ${spec.workspace.id}. Continue it there.`,
    );
  const { mode } = spec.settings;
  if (body.mode && body.mode !== mode)
    return no(
      'invalid_input',
      'mode',
      `Run ${id} is in ${mode} mode, which continuing keeps. Leave the mode out, or start a new run.`,
    );

  const isSame =
    !body.problem || oneLine(body.problem) === oneLine(spec.problem);
  const standing = problemAsSteered(earlier);
  const problem = isSame ? standing : `${standing}\n\n${body.problem}`;
  if (byteLength(problem) > MAX_TEXT_BYTES)
    return no(
      'too_large',
      'problem',
      `With the problem of run ${id}, this is over ${MAX_TEXT_BYTES / KIB} KiB. Shorten it.`,
    );

  const names = modelsToInherit(earlier)
    .filter(([, { metered }]) => metered && !body.model)
    .map(([role, { name }]) => [role, name] as const);
  return {
    value: {
      ...body,
      memory: body.memory ?? spec.memory !== undefined,
      postmortem: body.postmortem ?? spec.postmortem,
      problem,
      mode,
      models: { ...Object.fromEntries(names), ...body.models },
    },
  };
}
