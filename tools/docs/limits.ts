import * as contracts from '@inquest/contracts';
import { BUDGETS, KIB, LIMIT_NAMES, LIMITS, MIB } from '@inquest/contracts';
import { MAX_BODY_BYTES } from '../../apps/gateway/src/http/body';
import { QUERY_LIMITS } from '../../libs/tables/src/database';
import { MAX_INDEXED_FILES } from '../../libs/workspace/src/files/skipped';
import { code, list, page, table } from './markdown';

const count = (value: number) => value.toLocaleString('en-US');
const size = (bytes: number) =>
  bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`;

const runLimits = () =>
  table(
    ['Limit', 'Counts', 'Default', 'Range'],
    LIMIT_NAMES.map((name) => {
      const { of, min, max, default: usual } = LIMITS[name];
      const large = BUDGETS.large[name];
      const fallback = count(usual) + (large ? ` (${count(large)})` : '');
      return [code(name), of, fallback, `${min}–${count(max)}`];
    }),
  );

export const limitsPage = (): string =>
  page('Limits', [
    "## A run's budget",
    'Each limit is a flag, such as `--max-tokens 300k`, and a field of `limits` over REST. The values in brackets are those of `--budget large`, which is the default for agent CLIs. On a local model, `max_agents` defaults to 1.',
    runLimits(),
    'Time is active only while a job of the run is working. Queues, pauses and outages do not count.',
    '## Input',
    list([
      `A problem, a message or a step's findings: ${size(contracts.MAX_TEXT_BYTES)}.`,
      `A step's checked files: ${contracts.MAX_STEP_FILES} files of up to ${size(contracts.MAX_FILE_BYTES)}, and ${size(contracts.MAX_STEP_FILE_BYTES)} in all.`,
      `A run's included files: ${contracts.MAX_INCLUDED_FILES} files, and ${size(contracts.MAX_INCLUDED_BYTES)} unpacked.`,
      `An upload serves one run, and expires after ${contracts.UPLOAD_LIFETIME_MINUTES} minutes.`,
      `A JSON body: ${size(MAX_BODY_BYTES)} without a step's files, ${contracts.MAX_JSON_DEPTH} levels and ${count(contracts.MAX_JSON_VALUES)} values.`,
      `Repositories in one run: ${contracts.MAX_MORE_WORKSPACES + 1}.`,
      `Destinations of one report: ${contracts.MAX_DESTINATIONS}.`,
      `Hypotheses in one challenge: ${contracts.MAX_CHALLENGED_HYPOTHESES}.`,
    ]),
    '## Reading',
    list([
      `A workspace's file: ${size(contracts.MAX_FILE_BYTES)}. Pass a larger one with \`--include\`.`,
      `Ranked files in one workspace: ${count(MAX_INDEXED_FILES)}.`,
      `Artifacts in one run: ${contracts.MAX_ARTIFACTS}, of up to ${size(contracts.MAX_ARTIFACT_BYTES)} each.`,
      `An SQL query: ${QUERY_LIMITS.seconds} seconds, ${QUERY_LIMITS.mebibytes} MiB of memory and ${count(contracts.MAX_QUERY_ROWS)} rows.`,
      `Agents' own queries of live sources: ${contracts.MAX_LIVE_QUERIES_PER_RUN} in one run.`,
      `A report's Markdown: ${count(contracts.MAX_DISPLAY_CHARACTERS)} characters. Its JSON is always whole.`,
    ]),
    '[Settings](settings.md#gateway) has the limits on each API key.',
  ]);
