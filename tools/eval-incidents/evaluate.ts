import type { IncidentComparison } from '@inquest/contracts';
import { INCLUDED_FOLDER, maskedChunks } from '@inquest/rules/evidence';
import { TableDatabase } from '@inquest/tables';
import { timestamp } from '@inquest/text';
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Incident } from './incidents';

/** Symptoms may start this long before the stated onset. */
const EARLY_MS = 60_000;

/** The chance that the faulty service is first, and that it is among the first three. Ties are split. */
export type Hits = [first: number, in_three: number];

export interface Outcome {
  incident: Incident;
  comparison: IncidentComparison;
  compare: Hits;
  most_errors: Hits;
  /** The same comparison in the middle of the time before the fault, which ends before it. Some have no such time. */
  control?: IncidentComparison;
}

export async function evaluate(incident: Incident): Promise<Outcome> {
  const root = await mkdtemp(join(tmpdir(), 'inquest-eval-'));
  try {
    return await measure(await load(root, incident.files), incident);
  } finally {
    await rm(root, { recursive: true });
  }
}

/** The files are masked first, as an upload is. */
async function load(root: string, files: string[]): Promise<TableDatabase> {
  await mkdir(join(root, INCLUDED_FOLDER));
  const names = [];
  for (const file of files) {
    const name = `${INCLUDED_FOLDER}/${basename(file)}`;
    await writeFile(
      join(root, name),
      maskedChunks(name, createReadStream(file, 'utf8')),
    );
    names.push(name);
  }
  return TableDatabase.load(root, { root, names, times: {} });
}

async function measure(
  database: TableDatabase,
  incident: Incident,
): Promise<Outcome> {
  const { onset, gold_service } = incident;
  const rows = async (sql: string) =>
    (await database.query(sql, { max_rows: 1000 })).rows;
  const comparison = await database.compare({ text: onset, from: 'request' });
  const errors = await rows(
    `SELECT service, count(*) FROM logs WHERE level = 'ERROR' AND time >= '${onset}' GROUP BY service`,
  );
  const until = Date.parse(onset) - EARLY_MS;
  const [busiest] = database.catalog.tables
    .filter(({ source }) => source === undefined)
    .sort((a, b) => b.rows - a.rows);
  const [[middle] = []] = await rows(
    `SELECT quantile_disc(time, 0.5) FROM ${busiest?.name} WHERE time < '${timestamp(until)}'`,
  );
  const scores = comparison.suspects.map(({ service, score }): Score => [
    service,
    score,
  ]);
  return {
    incident,
    comparison,
    compare: hitsOf(scores, gold_service),
    most_errors: hitsOf(errors as Score[], gold_service),
    control:
      typeof middle === 'string'
        ? await database.compare({ text: middle, from: 'request' }, until)
        : undefined,
  };
}

type Score = [service: string, score: number];

function hitsOf(scores: Score[], gold: string): Hits {
  const own = scores.find(([service]) => service === gold)?.[1];
  if (own === undefined) return [0, 0];
  const ahead = scores.filter(([, score]) => score > own).length;
  const tied = scores.filter(([, score]) => score === own).length;
  const within = (places: number) =>
    Math.min(1, Math.max(0, places - ahead) / tied);
  return [within(1), within(3)];
}
