import { claude } from './agents/claude';
import { codex } from './agents/codex';
import { cursorAgent } from './agents/cursor-agent';
import { gemini } from './agents/gemini';
import { anthropic } from './api/anthropic';
import { compatible } from './api/compatible';
import { google } from './api/google';
import { ollama } from './api/ollama';
import { openai } from './api/openai';
import { azure } from './clouds/azure';
import { bedrock } from './clouds/bedrock';
import { vertex } from './clouds/vertex';
import { offline } from './offline/offline';
import type { Provider } from './provider';

/** To add a provider, write its file and list it here. */
export const PROVIDERS: Provider[] = [
  openai,
  anthropic,
  google,
  ollama,
  compatible,
  azure,
  bedrock,
  vertex,
  claude,
  gemini,
  codex,
  cursorAgent,
  offline,
];
