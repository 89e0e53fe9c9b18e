/** The variables that say which models can be reached, and on whose account. */
export const CONNECTION_VARIABLES = [
  'OPENAI_API_KEY',
  'ANTHROPIC_API_KEY',
  'GEMINI_API_KEY',
  'INQUEST_OPENAI_URL',
  'INQUEST_ANTHROPIC_URL',
  'INQUEST_GOOGLE_URL',
  'OLLAMA_HOST',
  'INQUEST_COMPATIBLE_URL',
  'INQUEST_COMPATIBLE_KEY',
  'AZURE_OPENAI_ENDPOINT',
  'AZURE_OPENAI_API_KEY',
  'AWS_REGION',
  'AWS_DEFAULT_REGION',
  'AWS_ENDPOINT_URL_BEDROCK_RUNTIME',
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
  'AWS_PROFILE',
  'AWS_CONFIG_FILE',
  'AWS_SHARED_CREDENTIALS_FILE',
  'INQUEST_VERTEX_URL',
  'GOOGLE_CLOUD_PROJECT',
  'GOOGLE_CLOUD_LOCATION',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'INQUEST_MODEL',
  'INQUEST_REQUEST_TIMEOUT_SECONDS',
] as const;

/** What every agent CLI needs to start, to find its login and to reach its maker. */
export const AGENT_VARIABLES = [
  'PATH',
  'HOME',
  'USER',
  'XDG_CONFIG_HOME',
  'HTTPS_PROXY',
  'HTTP_PROXY',
  'NO_PROXY',
  'https_proxy',
  'http_proxy',
  'no_proxy',
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
] as const;

/** `claude` is not given ANTHROPIC_API_KEY, which would outrank its login and bill the key. */
export const LOGIN_VARIABLES = {
  claude: ['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_OAUTH_TOKEN'],
  gemini: ['GEMINI_CLI_HOME', 'GEMINI_API_KEY', 'GOOGLE_CLOUD_PROJECT'],
  codex: ['CODEX_HOME', 'CODEX_API_KEY'],
  'cursor-agent': ['CURSOR_API_KEY'],
} as const;

/** Reads YAML and JSON alike, so that the CLI need not load a parser. */
const KEY_VARIABLE = /key_variable["']?\s*:\s*(?:&\S+\s+)?["']?\s*(\w+)/g;
/** How a header's value takes in a variable. */
export const HEADER_VARIABLE = /\$\{(\w+)\}/g;
const COMMENT = /(?:^|\s)#.*/g;

/** The variables that belong in a profile, given the text of its connections file. */
export function profileVariables(connections_text = ''): string[] {
  const text = connections_text.replace(COMMENT, '');
  const named = [
    ...text.matchAll(KEY_VARIABLE),
    ...text.matchAll(HEADER_VARIABLE),
  ];
  return [
    ...new Set([
      ...CONNECTION_VARIABLES,
      ...AGENT_VARIABLES,
      ...Object.values(LOGIN_VARIABLES).flat(),
      ...named.flatMap((match) => match.slice(1)),
    ]),
  ];
}

/**
 * One terminal's connection settings. The CLI leaves it for the local executor as
 * `<INQUEST_PROFILES_DIR>/<profile id>.json`, and a run pins only the id.
 */
export interface Profile {
  env: Record<string, string>;
  /** The file that `INQUEST_CONNECTIONS` named, as it was then. */
  connections?: { path: string; text: string };
}

export const OFFLINE_MODEL = 'offline';

export const THINKING_MODES = [
  'minimal',
  'low',
  'medium',
  'high',
  'max',
] as const;
export type ThinkingMode = (typeof THINKING_MODES)[number];
