import type { AuditResult, Batch, PruneResult } from '@inquest/contracts';
import { counted, oneLine, thousands } from '@inquest/text';
import { EXIT } from '../../exit';
import { connect } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { align, cut } from '../../terminal/columns';
import { hang, spaced } from '../../terminal/layout';
import { ago } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';

export interface PruneFlags extends CommonFlags {
  older_than: number;
  dry_run?: boolean;
}

/** Works through every batch, and adds their results up. */
async function overAll<Result extends { next_cursor: string | null }>(
  work: (batch: Batch) => Promise<Result>,
  add: (total: Result, next: Result) => Omit<Result, 'next_cursor'>,
): Promise<Result> {
  let total = await work({});
  while (total.next_cursor !== null) {
    const next = await work({ cursor: total.next_cursor });
    total = { ...next, ...add(total, next) };
  }
  return total;
}

export async function auditCommand(flags: CommonFlags) {
  const { admin } = await connect();
  const result = await overAll(admin.audit, (total, next) => ({
    scopes: total.scopes + next.scopes,
    unsettled: total.unsettled + next.unsettled,
    breaches: total.breaches.concat(next.breaches),
  }));
  present(result, auditView, flags);
  if (result.breaches.length > 0) process.exitCode = EXIT.failed;
}

function auditView(
  { scopes, unsettled, breaches }: AuditResult,
  canvas: Canvas,
) {
  const found = counted(breaches.length, 'breach', 'breaches');
  const busy =
    unsettled > 0 ? `, ${thousands(unsettled)} with work outstanding` : '';
  return spaced([
    ...breaches.map(({ guarantee, kind, stream_id, version, message }) => [
      `${canvas.paint.red(guarantee)}  ${kind} ${stream_id}, version ${version}`,
      ...hang('  ', message, canvas),
    ]),
    [`Audited ${counted(scopes, 'scope')}${busy}: ${found}.`],
  ]);
}

export async function rebuildCommand(flags: CommonFlags) {
  const { admin } = await connect();
  const result = await overAll(admin.rebuild, (total, next) => ({
    scopes: total.scopes + next.scopes,
    corrected_rows: total.corrected_rows + next.corrected_rows,
  }));
  const { scopes, corrected_rows } = result;
  present(
    result,
    () => [
      `Rebuilt from ${counted(scopes, 'scope')}: ${counted(corrected_rows, 'row')} corrected.`,
    ],
    flags,
  );
}

export async function pruneCommand({ older_than, dry_run, json }: PruneFlags) {
  const { admin } = await connect();
  const result = await overAll(
    (batch) =>
      admin.prune({ ...batch, older_than_seconds: older_than, dry_run }),
    (total, next) => ({
      items: total.items.concat(next.items),
      expired: addCounts(total.expired, next.expired),
    }),
  );
  present(result, prunedView, { json });
  if (json) return;
  const found = thousands(result.items.length);
  if (result.items.length === 0) notify('No finished work is that old.');
  else
    notify(
      dry_run
        ? `Would delete ${found}. Nothing was changed.`
        : `Deleted ${found}.`,
    );
  const expired = Object.entries(result.expired)
    .filter(([, count]) => count > 0)
    .map(
      ([kind, count]) => `${kind.replaceAll('_', ' ')} (${thousands(count)})`,
    );
  if (expired.length > 0)
    notify(
      `${dry_run ? 'Would drop' : 'Dropped'} old records: ${expired.join(', ')}.`,
    );
}

function addCounts(...tallies: Record<string, number>[]) {
  const total: Record<string, number> = {};
  for (const [kind, count] of tallies.flatMap((each) => Object.entries(each)))
    total[kind] = (total[kind] ?? 0) + count;
  return total;
}

function prunedView({ items }: PruneResult, { paint, edge }: Canvas) {
  const rows = items.map(({ id, title, last_activity_at }) => [
    id,
    paint.dim(ago(last_activity_at, Date.now())),
    oneLine(title),
  ]);
  return align(rows).map((row) => cut(row.join(''), edge));
}
