import type {
  ModelCatalog,
  ModelCheck,
  ModelCheckBody,
  ModelsQuery,
} from '@inquest/contracts';
import type { Connection } from '../connection';

export const models = (connection: Connection) => ({
  list: (query: ModelsQuery = {}) =>
    connection.get<ModelCatalog>('/models', query),

  /** Sends the model one tiny request. It takes the admin scope. */
  check: (body: ModelCheckBody) =>
    connection.post<ModelCheck>('/admin/model-checks', body),
});
