import type { Artifact } from '@inquest/contracts';
import { route, type Connection } from '../connection';

export const artifacts = (connection: Connection) => ({
  /** The excerpt behind a citation, as the agent read it. */
  get: (run_id: string, id: string) =>
    connection.get<Artifact>(route`/runs/${run_id}/artifacts/${id}`),
});
