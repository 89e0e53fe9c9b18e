import type {
  CatalogConnection,
  CatalogModel,
  ModelCatalog,
} from '@inquest/contracts';
import type { Connection, ListedModel } from '../provider';
import { readiness } from '../settings/readiness';
import type { Settings } from '../settings/settings';
import { joinName } from './names';

export async function listCatalog(settings: Settings): Promise<ModelCatalog> {
  const surveys = await Promise.all(
    [...settings.connections.values()].map(survey),
  );
  return {
    items: surveys.flatMap(({ items }) => items),
    next_cursor: null,
    connections: surveys.map(({ summary }) => summary),
    default_model: settings.default_model ?? null,
  };
}

async function survey(
  connection: Connection,
): Promise<{ summary: CatalogConnection; items: CatalogModel[] }> {
  const { name, provider, settings, models } = connection;
  const { lacks, detail } = await readiness(connection);
  const offered = lacks ? [] : await offeredBy(connection);
  const sizes = new Map(offered?.map((m) => [m.id, m.context_tokens]));
  const ids = lacks ? [] : new Set([...models.keys(), ...sizes.keys()]);
  const items = [...ids].map((id) => ({
    id: joinName(name, id),
    connection: name,
    context_tokens:
      models.get(id)?.context_tokens ??
      settings.context_tokens ??
      sizes.get(id) ??
      provider.defaults.context_tokens,
  }));
  const summary = {
    name,
    ready: !lacks,
    detail: offered ? detail : `${detail} The server did not list its models.`,
    suggested_model: items[0]?.id ?? null,
  };
  return { summary, items };
}

/** A key that merely happens to be set is sent nowhere, so hosted providers are not asked. */
async function offeredBy(
  connection: Connection,
): Promise<ListedModel[] | undefined> {
  const { http, known_models } = connection.provider;
  if (!http) return [{ id: '' }];
  if (connection.models.size > 0) return [];
  if (known_models) return known_models.map((id) => ({ id }));
  return http.listModels
    ? http.listModels(connection).catch(() => undefined)
    : [];
}
