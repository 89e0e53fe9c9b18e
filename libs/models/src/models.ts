import {
  MODEL_CHECK_MS,
  Refused,
  type Bodies,
  type InputOf,
  type ModelBinding,
  type ModelCatalog,
  type ModelCheck,
  type ModelCheckBody,
  type ModelOutcome,
  type ModelRequest,
  type resolveModel,
} from '@inquest/contracts';
import { boundedReply } from '@inquest/rules/attempt';
import { bodiesOf } from './capture';
import { bind } from './catalog/bind';
import { listCatalog } from './catalog/list';
import { splitName } from './catalog/names';
import { checkRequest, judgeCheck } from './check';
import { Deadline } from './deadline';
import { explain } from './faults/explain';
import { Fault, unserved } from './faults/fault';
import type { Connection, Env, Wire } from './provider';
import { ownSettings, profileSettings } from './settings/load';
import { readiness } from './settings/readiness';
import { settingsOf, type Settings } from './settings/settings';

/** The executor's one way to every model. */
export class Models {
  private readonly own: Settings;

  constructor(private readonly env: Env) {
    this.own = ownSettings(env);
  }

  async list(profile_id?: string): Promise<ModelCatalog> {
    return listCatalog(await this.settings(profile_id));
  }

  async resolve(input: InputOf<typeof resolveModel>): Promise<ModelBinding> {
    const { name, thinking_mode, profile_id } = input;
    const binding = await bind(
      await this.settings(profile_id),
      name,
      thinking_mode,
    );
    return profile_id === undefined ? binding : { ...binding, profile_id };
  }

  /** Sends one tiny request with a tool, outside any budget. */
  async check({
    model: name,
    profile_id,
  }: ModelCheckBody): Promise<ModelCheck> {
    const binding = await this.resolve({ name, profile_id });
    if (!binding.metered)
      return { ok: true, detail: `${binding.name} calls no model.` };
    const signal = AbortSignal.timeout(MODEL_CHECK_MS);
    const outcome = await this.send(binding, checkRequest(binding), signal);
    return signal.aborted
      ? {
          ok: false,
          detail: `${binding.name} gave no answer in ${MODEL_CHECK_MS / 1000} s. Check the server's own log.`,
        }
      : judgeCheck(binding, outcome);
  }

  /** At most one request is served, so that the ledger sees them all. Never throws. */
  async send(
    binding: ModelBinding,
    request: ModelRequest,
    signal: AbortSignal,
    capture?: (bodies: Bodies) => void,
  ): Promise<ModelOutcome> {
    const wire: Wire = {};
    let connection: Connection | undefined;
    let outcome: ModelOutcome;
    try {
      const settings = await this.settings(binding.profile_id);
      connection = settings.connections.get(binding.connection);
      outcome = await sendOnce(settings, binding, request, signal, wire);
    } catch (error) {
      outcome = explain(asFault(error), { binding, request, connection });
    }
    const bodies = capture && bodiesOf(wire, outcome, connection);
    if (bodies) capture(bodies);
    return outcome;
  }

  private async settings(profile_id: string | undefined): Promise<Settings> {
    return profile_id === undefined
      ? this.own
      : profileSettings(this.env, profile_id);
  }
}

async function sendOnce(
  { connections, timeout_seconds }: Settings,
  binding: ModelBinding,
  request: ModelRequest,
  cancel: AbortSignal,
  wire: Wire,
): Promise<ModelOutcome> {
  const connection = connections.get(binding.connection);
  if (!connection) {
    throw unserved(
      'model_gone',
      `The connection ${binding.connection} is no longer in the connections file. Put it back, or choose another model.`,
    );
  }
  const { lacks, detail } = await readiness(connection);
  if (lacks) throw unserved(lacks === 'key' ? 'bad_key' : 'model_gone', detail);
  if (cancel.aborted) throw unserved('connection_lost', CANCELLED);

  const deadline = new Deadline(timeout_seconds);
  const signal = AbortSignal.any([cancel, deadline.signal]);
  const { model } = splitName(binding.name);
  const settings = settingsOf(connection, model);
  const heard = () => deadline.putOff();
  try {
    const call = {
      connection,
      model,
      settings,
      binding,
      request,
      signal,
      wire,
      heard,
    };
    return boundedReply(await connection.provider.send(call));
  } catch (error) {
    if (!signal.aborted) throw error;
    const unserved = error instanceof Fault && error.facts.unserved;
    throw cancel.aborted
      ? new Fault({ cause: 'connection_lost', unserved, message: CANCELLED })
      : new Fault({
          cause: 'timeout',
          unserved,
          message: deadline.explanation,
        });
  } finally {
    deadline.clear();
  }
}

const CANCELLED = 'The request was cancelled.';

function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof Refused) return unserved('model_gone', error.message);
  // A library's message can hold the whole prompt or reply, so only its kind is shown.
  const kind = error instanceof Error ? error.name : 'unknown error';
  return new Fault({
    cause: 'server_error',
    message: `The reply could not be read (${kind}). Check the connection's URL and protocol.`,
  });
}
