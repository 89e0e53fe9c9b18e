// Every span's name and attributes. The standard ones follow semantic conventions v1.41.0.
// None may hold a user's or a model's text, or a file's.
import type { Admission, ModelBinding, ModelOutcome } from '@inquest/contracts';
import type { Attributes } from '@opentelemetry/api';
import type { SpanEnd, SpanStart } from './span';

export const ERROR_TYPE = 'error.type';

const PROVIDER_NAMES = new Map([['google', 'gcp.gemini']]);

/** What the conventions have no name for. */
const own = (fields: Attributes): Attributes =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [`inquest.${name}`, value]),
  );

export const httpSpan = (method: string, scheme: string): SpanStart => ({
  name: method,
  kind: 'SERVER',
  attributes: { 'http.request.method': method, 'url.scheme': scheme },
});

export const httpEnd = (
  method: string,
  route: string | undefined,
  status: number,
): SpanEnd => ({
  name: route && `${method} ${route}`,
  attributes: { 'http.route': route, 'http.response.status_code': status },
  error_type: status >= 500 ? `${status}` : undefined,
});

/** Named for what is asked, which says more than the one subject that a service consumes. */
export const processSpan = (message: {
  name: string;
  subject: string;
  consumer: string;
  id?: string;
  stream_id?: string;
}): SpanStart => ({
  name: `process ${message.name}`,
  kind: 'CONSUMER',
  attributes: {
    'messaging.system': 'nats',
    'messaging.operation.name': 'process',
    'messaging.operation.type': 'process',
    'messaging.destination.name': message.subject,
    'messaging.consumer.group.name': message.consumer,
    'messaging.message.id': message.id,
    ...own({ stream_id: message.stream_id }),
  },
});

export const runSpan = (run: {
  run_id: string;
  mode: string;
  outcome: string;
  charged_tokens: number;
}): SpanStart => ({ name: 'run', attributes: own(run) });

export const nodeSpan = (node: {
  node_id: string;
  outcome: string;
  charged_tokens: number;
}): SpanStart => ({ name: `node ${node.node_id}`, attributes: own(node) });

function modelAttributes({ name, connection }: ModelBinding) {
  return {
    'gen_ai.provider.name': PROVIDER_NAMES.get(connection) ?? connection,
    'gen_ai.request.model': name.slice(connection.length + 1) || connection,
  };
}

export const agentSpan = (
  role: string,
  model: ModelBinding,
  round: {
    attempt_id: string;
    round: number;
    outcome: string;
    charged_tokens: number;
  },
): SpanStart => ({
  name: `invoke_agent ${role}`,
  attributes: {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.name': role,
    ...modelAttributes(model),
    ...own(round),
  },
});

export function chatSpan(
  model: ModelBinding,
  request: { attempt_id: string; request_id: string; max_tokens: number },
): SpanStart {
  const attributes = modelAttributes(model);
  return {
    name: `chat ${attributes['gen_ai.request.model']}`,
    kind: 'CLIENT',
    attributes: {
      ...attributes,
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.max_tokens': request.max_tokens,
      'gen_ai.conversation.id': request.attempt_id,
      ...own({ request_id: request.request_id }),
    },
  };
}

export function chatEnd(outcome: ModelOutcome): SpanEnd {
  const usage = {
    'gen_ai.usage.input_tokens': outcome.usage?.input_tokens,
    'gen_ai.usage.output_tokens': outcome.usage?.output_tokens,
    'gen_ai.usage.cache_read.input_tokens': outcome.usage?.cached_tokens,
    'gen_ai.usage.reasoning.output_tokens': outcome.usage?.reasoning_tokens,
  };
  if (outcome.kind === 'fault')
    return { attributes: usage, error_type: outcome.cause };
  const uncut = outcome.tool_calls.length > 0 ? 'tool_calls' : 'stop';
  return {
    attributes: {
      ...usage,
      'gen_ai.response.model': outcome.model,
      'gen_ai.response.finish_reasons': [outcome.cut_off ? 'length' : uncut],
    },
  };
}

export function toolSpan(name: string): SpanStart {
  return {
    name: `execute_tool ${name}`,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
    },
  };
}

export const RANKING_SPAN: SpanStart = {
  name: 'retrieval workspace',
  attributes: { 'gen_ai.operation.name': 'retrieval' },
};

export const reservationSpan = (reservation: {
  request_id: string;
  reserved_tokens: number;
}): SpanStart => ({ name: 'reserve tokens', attributes: own(reservation) });

export const reservationEnd = ({ status }: Admission): SpanEnd => ({
  attributes: own({ outcome: status }),
});

/** Without the address, which may hold a secret. */
export const deliverySpan = (destination_type: string): SpanStart => ({
  name: `deliver ${destination_type}`,
  kind: 'CLIENT',
});
