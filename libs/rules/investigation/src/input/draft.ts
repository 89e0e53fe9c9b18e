import {
  IGNORED_STEP_FIELDS,
  SEVERITIES,
  type AttachedFile,
  type CheckedFile,
  type StepBody,
  type StepDraft,
  type StepFile,
} from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { maskWarning } from '@inquest/secrets';
import { STRAY_BYTE } from '@inquest/text';
import { overFileLimits } from './files';

/** What makes two sendings the same step. Its number and its models do not. */
export type StepContent = Omit<
  StepDraft,
  'step_number' | 'warnings' | 'fingerprint' | 'idempotency_key'
>;

const plainPath = (path: string) => path.replace(/^(\.\/)+(?=.)/, '');

/** The step as it is recorded. `read` holds the files that the body only names. */
export function draftStep(
  body: StepBody,
  read: readonly AttachedFile[],
): Checked<{ content: StepContent; warnings: string[] }> {
  const given: (Exclude<CheckedFile, string> | AttachedFile)[] = [
    ...(body.files_checked ?? []).filter((file) => typeof file !== 'string'),
    ...read,
  ];
  const refusal = overFileLimits(given);
  if (refusal) return { refusal };

  const warnings = slipsIn(body);
  const files = new Map<string, StepFile>();
  for (const file of given) {
    const path = plainPath(file.path);
    if ('unreadable' in file)
      warnings.push(`Skipped ${path}: ${file.unreadable}.`);
    else {
      files.set(path, { path, content: file.content });
      if (file.content.includes(STRAY_BYTE))
        warnings.push(`${path} is not UTF-8, so some characters are lost.`);
      if ('masked' in file && file.masked > 0)
        warnings.push(maskWarning(file.masked, path));
    }
  }
  const { hypothesis, problem_context, rival = [], issues_found = [] } = body;
  const content: StepContent = {
    step: body.step,
    findings: body.findings,
    total_steps: body.total_steps,
    next_step_required: body.next_step_required ?? false,
    hypothesis: hypothesis || undefined,
    confidence: body.confidence,
    rivals: rival.filter(Boolean),
    supports: body.supports ?? [],
    contradicts: body.contradicts ?? [],
    refutes: body.refute ?? [],
    problem_context,
    focus_areas: body.focus_areas ?? [],
    files: [...files.values()],
    relevant_files: [...new Set(body.relevant_files?.map(plainPath))],
    relevant_context: body.relevant_context ?? [],
    issues_found,
  };
  return { value: { content, warnings } };
}

function slipsIn(body: StepBody): string[] {
  const severities = new Set(
    body.issues_found?.map(({ severity }) => severity),
  );
  return [
    ...[...severities]
      .filter((severity) => !SEVERITIES.includes(severity))
      .map(
        (severity) =>
          `Kept the severity "${severity}", which is not one of ${SEVERITIES.join(', ')}.`,
      ),
    ...IGNORED_STEP_FIELDS.filter((name) => body[name] !== undefined).map(
      (name) => `Ignored ${name}: inquest has no such setting.`,
    ),
    ...(body.assistant_model && !body.use_assistant_model
      ? ['No review was asked for, so the assistant model was not used.']
      : []),
  ];
}
