import {
  Refused,
  type ModelBinding,
  type ThinkingMode,
} from '@inquest/contracts';
import { RUN_THINKING_MODE } from '@inquest/rules/workspace';
import type { Connection, ListedModel } from '../provider';
import { readiness } from '../settings/readiness';
import { settingsOf, type Settings } from '../settings/settings';
import { THINKING_TOKENS } from '../thinking';
import {
  isModelName,
  joinName,
  likelyName,
  sameModel,
  splitName,
} from './names';
import { nearest } from './nearest';

const SEE_MODELS = 'Run `inquest models` to see what is set up.';

const unknownModel = (message: string) =>
  new Refused({ code: 'unknown_model', message, field: 'model' });

const didYouMean = (name: string | undefined) =>
  name ? `Did you mean ${name}?` : SEE_MODELS;

export async function bind(
  settings: Settings,
  typed: string | undefined,
  asked_mode: ThinkingMode | undefined,
): Promise<ModelBinding> {
  const thinking_mode = asked_mode ?? RUN_THINKING_MODE;
  const { connection, model } = await choose(settings, typed?.trim());
  const { provider } = connection;
  const { listed, warning } = await lookUp(connection, model);
  const { thinking, stream, body, ...set } = settingsOf(connection, model);
  const choice = { connection, model, thinking_mode, thinking };
  const { warnings = [], ...traits } = await provider.describe(choice);
  const binding = {
    name: joinName(connection.name, model),
    connection: connection.name,
    thinking_mode,
    overhead_tokens: 0,
    native_tools: true,
    concurrency: null,
    local: false,
    metered: true,
    ...provider.defaults,
    ...traits,
    ...(listed?.context_tokens && { context_tokens: listed.context_tokens }),
    ...set,
    warnings: [...(warning ? [warning] : []), ...(asked_mode ? warnings : [])],
  };
  // In a small context, thinking must leave room for the prompt.
  const room = Math.max(THINKING_TOKENS.minimal, binding.context_tokens / 4);
  const thinking_tokens = Math.floor(Math.min(binding.thinking_tokens, room));
  return { ...binding, thinking_tokens };
}

async function choose(settings: Settings, typed: string | undefined) {
  const name = typed || settings.default_model;
  if (!name) {
    throw new Refused({
      code: 'model_required',
      message: `No model was named. Name one as CONNECTION:MODEL, or set INQUEST_MODEL. ${SEE_MODELS}`,
      field: 'model',
    });
  }
  const shown =
    JSON.stringify(name.slice(0, 200)) + (typed ? '' : ' (INQUEST_MODEL)');
  const { connection: head, model } = splitName(name);
  const connection = settings.connections.get(head.toLowerCase());
  if (!connection) {
    const likely = isModelName(name.replace(' ', ':'))
      ? likelyName(name, [...settings.connections.values()])
      : undefined;
    throw unknownModel(
      `Unknown model ${shown}: a model is written CONNECTION:MODEL. ${didYouMean(likely)}`,
    );
  }
  const { http, program, known_models = [] } = connection.provider;
  const { lacks, detail } = await readiness(connection);
  if (lacks) throw unknownModel(`The model ${shown} is not set up. ${detail}`);
  if (!isModelName(model)) {
    throw unknownModel(`${shown} is not a model's name. ${SEE_MODELS}`);
  }
  if (http && !model) {
    const [first] = [...connection.models.keys(), ...known_models];
    throw unknownModel(
      `${shown} is a connection; add a model, as in ${connection.name}:${first ?? 'MODEL'}. ${SEE_MODELS}`,
    );
  }
  if (!http && !program && model) {
    throw unknownModel(`Unknown model ${shown}. ${didYouMean(head)}`);
  }
  return { connection, model };
}

/** A server that cannot list its models gets the benefit of the doubt. */
async function lookUp(
  connection: Connection,
  model: string,
): Promise<{ listed?: ListedModel; warning?: string }> {
  const { http } = connection.provider;
  const all = (await http?.listModels?.(connection).catch(() => [])) ?? [];
  const listed = all.find(({ id }) => sameModel(id, model));
  if (listed || all.length === 0 || connection.models.has(model)) {
    return { listed };
  }
  const ids = all.map(({ id }) => id.replace(/:latest$/, ''));
  const slip = nearest(model, ids);
  const absent = `${connection.name} does not list the model "${model}".`;
  if (http?.unlisted_models && !slip) return { warning: absent };
  const meant = slip ?? ids.find((id) => id.includes(model));
  throw unknownModel(
    `${absent} ${didYouMean(meant && joinName(connection.name, meant))}`,
  );
}
