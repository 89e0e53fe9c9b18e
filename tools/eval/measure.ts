import type { InquestClient } from '@inquest/client';
import { ROLES, type Citation, type RunView } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from './problems';

export type Measures = Awaited<ReturnType<typeof measure>>;

/** What a run that has ended was given and did, from its own record. */
export async function measure(
  client: InquestClient,
  run: RunView,
  { gold_files }: Problem,
  tree: string,
) {
  const report = present(run.report ?? undefined, 'the report');
  const [opening] = (await client.runs.events(run.id, { limit: 1 })).items;
  const { models } = present(
    opening?.type === 'RunStarted' ? opening.data.spec.settings : undefined,
    'the settings',
  );
  const { limits, requests, tokens, active_seconds } = run.budget;
  const citations = report.claims
    .flatMap((claim) => claim.citations)
    .filter(({ kind }) => kind === 'file');
  const valid = citations.filter((citation) => isValid(citation, tree));
  return {
    id: run.id,
    phase: run.phase,
    analysed: report.analysed,
    models: ROLES.filter((role) => role in run.models).map((role) => ({
      role,
      model: models[role].name,
      thinking_mode: models[role].thinking_mode,
    })),
    limits,
    gold_files,
    gold_files_cited: gold_files.filter((gold) =>
      valid.some(({ path }) => path === gold),
    ),
    citations: citations.length,
    valid_citations: valid.length,
    unresolved: report.unresolved,
    limitations: report.limitations,
    requests,
    tokens: tokens.spent,
    estimated_tokens: tokens.estimated,
    active_seconds,
    wall_seconds:
      (Date.parse(run.updated_at) - Date.parse(run.created_at)) / 1000,
    memory: { status: run.memory?.status, tokens: run.memory?.spend.tokens },
    answer: report.answer,
    steps: report.steps,
  };
}

/** Read from the tree, whatever status the run gave it. */
export function isValid(
  { path, start_line, end_line, quote }: Citation,
  tree: string,
): boolean {
  const lines = readFileSync(join(tree, path), 'utf8').split('\n');
  return lines
    .slice(start_line - 1, end_line)
    .join('\n')
    .replaceAll('\r', '')
    .includes(quote);
}
