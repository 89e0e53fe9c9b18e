import type { ModelCatalog, ModelsQuery } from '@inquest/contracts';
import type { Connection } from '../connection';

export const models = (connection: Connection) => ({
  list: (query: ModelsQuery = {}) =>
    connection.get<ModelCatalog>('/models', query),
});
