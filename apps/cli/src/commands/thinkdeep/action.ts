import { InquestError, lacksModel, type InquestClient } from '@inquest/client';
import {
  OFFLINE_MODEL,
  Refused,
  type StepBody,
  type StepReceipt,
  type StepResult,
} from '@inquest/contracts';
import { namingFlag, type StepFlagValues } from '@inquest/rules/investigation';
import { counted } from '@inquest/text';
import { writeFile } from 'node:fs/promises';
import { interruption, refusalCode } from '../../exit';
import { connect, profileId } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { safeJson } from '../../terminal/clean';
import { duration, PROGRAM } from '../../terminal/phrases';
import { notify, stdout } from '../../terminal/screen';
import { outputPath, readStep } from './input';

export interface ThinkdeepFlags extends CommonFlags, StepFlagValues {
  format?: 'json' | 'text';
  output?: string;
  input?: string;
  idempotency_key?: string;
  verbose?: boolean;
}

const FULL_ID = /^[a-z]+-[\da-f-]{36}$/;

export async function thinkdeepCommand(words: string[], flags: ThinkdeepFlags) {
  const { json, format, output, input, idempotency_key, verbose, ...given } =
    flags;
  const is_json = json || format !== 'text';
  let session_id: string | undefined;
  let result: StepResult | undefined;
  try {
    const body = await readStep(given, words, input);
    const output_path = output && (await outputPath(output));
    notify('Starting thinkdeep workflow...');
    const client = await connect();
    session_id = await fullId(client, body.continuation_id);
    const started_ms = performance.now();

    // From here on a step may exist, and Ctrl-C must not leave without naming it.
    const signal = interruption();
    const step = {
      ...body,
      continuation_id: session_id,
      profile_id: await profileId(),
    };
    const receipt = await sendWithAModel(client, step, idempotency_key);
    session_id = receipt.session_id;
    notify(`Step ${receipt.step_number} is recorded in ${session_id}`);
    signal.addEventListener('abort', () =>
      notify(
        `The analysis goes on. See it with: ${PROGRAM} show ${session_id}`,
      ),
    );
    result = await client.investigations.wait(receipt, { signal });

    for (const warning of result.metadata.warnings)
      notify(`warning: ${warning}`);
    if (verbose) notify(details(result, performance.now() - started_ms));
    if (is_json) stdout.write([safeJson(result, 2)]);
    else stdout.draw(result, (await import('./view')).resultView);
    if (output_path) await writeFile(output_path, `${safeJson(result, 2)}\n`);
    notify('✓ thinkdeep workflow complete');
  } catch (thrown) {
    const error = inFlagTerms(thrown);
    if (is_json && !result && error instanceof Error) {
      const known = refusalCode(error) === 'not_found' ? undefined : session_id;
      stdout.write([
        safeJson({ error: error.message, session_id: known ?? null }, 2),
      ]);
    }
    throw error;
  }
}

async function fullId(client: InquestClient, typed: string | undefined) {
  if (typed === undefined || FULL_ID.test(typed)) return typed;
  return (await findId(client, typed, ['investigations'])).id;
}

/** The investigation's own model comes first, so the CLI names one only when the gateway has none. */
async function sendWithAModel(
  client: InquestClient,
  step: StepBody,
  idempotency_key: string | undefined,
): Promise<StepReceipt> {
  const { INQUEST_MODEL, INQUEST_ASSISTANT_MODEL } = process.env;
  const reviewer = step.use_assistant_model
    ? INQUEST_ASSISTANT_MODEL?.trim()
    : '';
  const body = {
    ...step,
    assistant_model: step.assistant_model ?? (reviewer || undefined),
  };
  try {
    return await client.investigations.send(body, { idempotency_key });
  } catch (error) {
    if (!lacksModel(error, body) || body.provider) throw error;
  }
  const model = INQUEST_MODEL?.trim() || OFFLINE_MODEL;
  const receipt = await client.investigations.send(
    { ...body, model },
    { idempotency_key },
  );
  if (model === OFFLINE_MODEL)
    notify(
      'No model is named, so this step uses offline: advice, no analysis.',
    );
  return receipt;
}

function inFlagTerms(error: unknown): unknown {
  if (error instanceof Refused) return new Refused(namingFlag(error.refusal));
  if (!(error instanceof InquestError)) return error;
  const { code, field, detail } = error.problem;
  return new Refused(namingFlag({ code, field, message: detail }));
}

function details({ metadata }: StepResult, elapsed_ms: number): string {
  const { provider, model, thinking_mode, usage } = metadata;
  const about = usage.estimated_tokens > 0 ? 'about ' : '';
  return [
    `Provider ${provider}, model ${model}, thinking mode ${thinking_mode}`,
    `${counted(usage.requests, 'request')}, ${about}${counted(usage.tokens, 'token')}, ${duration(elapsed_ms / 1000)}`,
  ].join('\n');
}
