import type { TablesRequest } from '@inquest/contracts';
import { wrongUsage } from '../exit';
import type { DataFlags } from '../input/data-flags';
import { findFiles } from '../input/files';
import { connect } from './connect';
import { findRunId } from './ids';
import { uploadIncluded } from './upload';

/** Uploads what the flags name, and gives the part of a request that says so. */
export async function connectWithData({
  include,
  run,
  live,
  timezone,
  date_order,
}: DataFlags) {
  if (!include && run === undefined && live === undefined)
    throw wrongUsage(
      'Name the files with --include, a run with --run, or a source with --live.',
    );
  const included = await findFiles(include ?? []);
  const client = await connect();
  const request: TablesRequest = {
    sources: await uploadIncluded(client, included),
    run_id: run === undefined ? undefined : await findRunId(client, run),
    live,
    timezone,
    date_order,
  };
  return { client, request };
}
