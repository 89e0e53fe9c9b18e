import type { Acknowledgement } from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const reports = (connection: Connection) => ({
  ack: (id: string, options?: PostOptions) =>
    connection.post<Acknowledgement>(route`/reports/${id}/ack`, {}, options),
});
