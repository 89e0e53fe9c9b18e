import type { TimeRequest } from '@inquest/contracts';
import { Flag, type CommonFlags } from './command';
import { liveFlag } from './live-flag';

export interface DataFlags extends CommonFlags, TimeRequest {
  include?: string[];
  run?: string;
  live?: string;
}

export const onsetFlag = () =>
  new Flag(
    '--onset <time>',
    'when the trouble began, such as 14:00 or 2026-01-05T14:00Z',
  );

export const timezoneFlag = () =>
  new Flag(
    '--timezone <zone>',
    'of times that name none, such as Europe/Berlin (default: UTC)',
  );

export const dateOrderFlag = () =>
  new Flag('--date-order <order>', 'of a date such as 01/02/2026').oneOf([
    'dmy',
    'mdy',
    'ymd',
  ]);

/** Which files `query` and `compare` read, and how. */
export const dataFlags = () => [
  new Flag(
    '-i, --include <paths...>',
    'files or folders to read, or - for a pipe',
  ),
  new Flag('--run <id>', "read a run's included files").conflicts('include'),
  liveFlag('read a live source, such as Prometheus'),
  timezoneFlag(),
  dateOrderFlag(),
];
