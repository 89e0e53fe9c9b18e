import type {
  FaultCause,
  ModelBinding,
  ModelFault,
  ModelRequest,
} from '@inquest/contracts';
import { stripVTControlCharacters } from 'node:util';
import type { Connection } from '../provider';
import type { Fault, FaultFacts } from './fault';

const MAX_DETAIL_CHARACTERS = 300;
/** This many characters in common with the prompt count as an echo of it. */
const ECHO_CHARACTERS = 16;

interface FailedCall {
  binding: ModelBinding;
  request: ModelRequest;
  connection: Connection | undefined;
}

/** Every fault's message is made here, so that none can hold a key or the prompt. */
export function explain(
  { facts }: Fault,
  { binding, request, connection }: FailedCall,
): ModelFault {
  const { cause, status, retry_after_ms } = facts;
  // A rejected key is often echoed in part, which no exact match would find.
  const detail =
    cause === 'bad_key' ? '' : fitToShow(facts.detail, request, connection);
  const said = [status && `HTTP ${status}`, detail].filter(Boolean).join(': ');
  const message =
    facts.message ?? remedyFor(facts) ?? advice(cause, connection);
  return {
    kind: 'fault',
    cause,
    message: `${binding.name}: ${message}${said && ` (${said})`}`,
    unserved: facts.unserved ?? false,
    usage: facts.usage ?? null,
    ...(retry_after_ms !== undefined && { retry_after_ms }),
  };
}

/** Rejections that have one known cure, by the provider's words. */
const REMEDIES: [RegExp, string][] = [
  [
    /enable-auto-tool-choice|tool-call-parser/,
    'The server has tool calls turned off. Start vLLM with --enable-auto-tool-choice and --tool-call-parser, or set native_tools: false in the connections file.',
  ],
  [
    /--jinja/,
    'The server has tool calls turned off. Start llama.cpp with --jinja, or set native_tools: false in the connections file.',
  ],
  [
    /(not|n.t) support tool|no endpoints found that support tool/i,
    'The model takes no tool calls. Set native_tools: false in the connections file.',
  ],
  [
    /reasoning.effort/i,
    'The model takes no such thinking control. Set thinking: reserve in the connections file.',
  ],
  [
    /inference profile/,
    "Bedrock serves this model only through an inference profile. Put your region's prefix, such as us. or eu., before its name.",
  ],
];

const remedyFor = ({ detail = '' }: FaultFacts) =>
  REMEDIES.find(([sign]) => sign.test(detail))?.[1];

function advice(cause: FaultCause, connection: Connection | undefined): string {
  switch (cause) {
    case 'rate_limited':
      return 'The rate limit was reached. If that keeps happening, run fewer agents at once.';
    case 'server_error':
      return 'The provider failed.';
    case 'connection_lost':
      return 'The connection failed. Check the network and the server.';
    case 'malformed_reply':
      return 'The model wrote a tool call that its provider could not read. Set native_tools: false in the connections file, or choose another model.';
    case 'bad_key':
      if (connection?.provider.cloud && !connection.key) {
        return 'The cloud refused the credentials. Renew them, and check that their role may call this model.';
      }
      return connection?.provider.program
        ? `The program is not logged in. Run ${connection.provider.program} and log in.`
        : `The key is missing, wrong or not allowed this model. Check ${connection?.key_variable ?? "the connection's key_variable"}.`;
    case 'quota_spent':
      return "The account's quota or credit is spent. Add to it, or wait for it to reset.";
    case 'model_gone':
      return 'The provider has no such model at this address. See `inquest models`.';
    case 'timeout':
      return 'The provider gave up on the request. Try again later.';
    case 'too_long':
      return 'The request is larger than the model takes. Lower its context_tokens in the connections file.';
    case 'refused':
      return 'The provider declined the content. Reword it, or choose another model.';
    case 'bad_request':
    case 'bad_settings':
      return "The provider rejected the request. Check the connection's settings.";
  }
}

function fitToShow(
  detail: string | undefined,
  request: ModelRequest,
  connection: Connection | undefined,
): string {
  let text = detail ?? '';
  for (const secret of secretsOf(connection)) {
    text = text.replaceAll(secret, '[secret]');
  }
  text = oneLine(stripVTControlCharacters(text)).replace(
    /\/\/\S+@/g,
    '//[secret]@',
  );
  if (text.length > MAX_DETAIL_CHARACTERS) {
    text = `${text.slice(0, MAX_DETAIL_CHARACTERS)}…`;
  }
  return echoes(text, request) ? '' : text;
}

export function secretsOf(connection: Connection | undefined): string[] {
  const from_env = Object.entries(connection?.env ?? {})
    .filter(([name]) => /_(KEY|TOKEN|TOKEN_BEDROCK)$/.test(name))
    .map(([, value]) => value?.trim());
  return [
    connection?.key,
    ...from_env,
    ...(connection?.header_secrets ?? []),
  ].flatMap((secret) => secret || []);
}

function echoes(text: string, { system, messages }: ModelRequest): boolean {
  const prompt = oneLine([system, ...messages.map((m) => m.text)].join(' '));
  for (let end = ECHO_CHARACTERS; end <= text.length; end++) {
    if (prompt.includes(text.slice(end - ECHO_CHARACTERS, end))) return true;
  }
  return false;
}

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
