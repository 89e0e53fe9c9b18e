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
  'INQUEST_MODEL',
  'INQUEST_REQUEST_TIMEOUT_SECONDS',
] as const;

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
