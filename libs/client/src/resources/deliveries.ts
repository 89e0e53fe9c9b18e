import type { DeliveryView, Page } from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const deliveries = (connection: Connection) => ({
  list: (run_id: string) =>
    connection.get<Page<DeliveryView>>(route`/runs/${run_id}/deliveries`),

  retry: (run_id: string, options?: PostOptions) =>
    connection.post<Page<DeliveryView>>(
      route`/runs/${run_id}/deliveries/retry`,
      {},
      options,
    ),
});
