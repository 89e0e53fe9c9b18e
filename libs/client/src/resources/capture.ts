import type { CapturedRequest, Page } from '@inquest/contracts';
import { route, type Connection } from '../connection';

export const capture = (connection: Connection) => ({
  /** `job_id` is one such as `J1`, or `memory`. */
  get: (run_id: string, job_id: string) =>
    connection.get<Page<CapturedRequest>>(
      route`/runs/${run_id}/attempts/${job_id}/capture`,
    ),
});
