import {
  CONFIDENCE_MEANINGS,
  STEP_FLAGS,
  StepBody,
  StepFields,
  type StepFlagName,
  type StepReceipt,
} from '@inquest/contracts';
import { z } from 'zod';
import { withAModel } from '../host';
import { fullId } from '../ids';
import { pending } from '../run-outcome';
import { defineTool, type Call } from '../tool';

const { shape } = StepFields;
const paths = z.array(z.string()).optional();

/** In the words of the flags' help, where those suit. */
const described = (...names: (StepFlagName & keyof typeof shape)[]) =>
  Object.fromEntries(
    names.map((name) => {
      const flag = STEP_FLAGS[name];
      return [name, shape[name].describe('help' in flag ? flag.help : '')];
    }),
  );

const listed = z.object({
  ...described(
    'step',
    'findings',
    'step_number',
    'total_steps',
    'next_step_required',
    'hypothesis',
    'rival',
    'supports',
    'contradicts',
    'refute',
    'relevant_context',
    'problem_context',
    'focus_areas',
    'model',
    'use_assistant_model',
  ),
  continuation_id: z
    .string()
    .optional()
    .describe("from the last step's result (default: a new investigation)"),
  confidence: shape.confidence.describe(
    Object.entries(CONFIDENCE_MEANINGS)
      .map(([level, meaning]) => `${level}: ${meaning}`)
      .join('; '),
  ),
  files_checked: paths.describe('shown to the model: PATH or PATH:START-END'),
  relevant_files: paths.describe(STEP_FLAGS.relevant_files.help),
  workspace_id: z
    .string()
    .optional()
    .describe('where the server reads those paths; needed for files over HTTP'),
  issues_found: shape.issues_found,
  thinking_mode: shape.thinking_mode,
});

export const thinkdeep = defineTool({
  name: 'thinkdeep',
  description:
    'Work through a hard problem one step at a time. You investigate and report each step; a model answers with an analysis and what to check next. It sees only what you send. Steps, hypotheses and confidence are kept: pass continuation_id to go on. The last step returns a write-up.',
  annotations: { destructiveHint: false },
  input: StepBody,
  listed,
  options: ['wait_seconds', 'idempotency_key'],
  async run(given, call) {
    const { host, client, idempotency_key } = call;
    const step = (await host.attachFiles?.(given)) ?? given;
    step.continuation_id &&= await fullId(
      client,
      step.continuation_id,
      'investigations',
    );
    if (step.use_assistant_model) step.assistant_model ??= host.assistant_model;
    const receipt = await withAModel(host, step, (body) =>
      client.investigations.send(body, { idempotency_key }),
    );
    return awaitStep(receipt, call);
  },
});

export async function awaitStep(
  receipt: StepReceipt,
  call: Call,
): Promise<object> {
  const { investigations } = call.client;
  const { session_id: id, step_number } = receipt;
  call.progress?.tell(`Step ${step_number} is recorded in ${id}.`);
  const reply =
    (await call.waitFor((signal) =>
      investigations.wait(receipt, { signal }),
    )) ?? (await investigations.result(receipt));
  if (!('result' in reply))
    return { ...pending({ id, step_number }), continuation_id: id };
  const write_up = reply.metadata.next_step_required
    ? undefined
    : await investigations.report(id);
  const report =
    write_up?.phase === 'concluded' ? write_up.display_text : undefined;
  return { status: 'answered', ...reply, report, continuation_id: id };
}
