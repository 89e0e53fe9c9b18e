import { sum } from '@inquest/prelude';
import { join } from 'node:path';
import { z } from 'zod';
import { reportedUsage } from '../usage';
import { agentProvider, modelFlag, PERSONA } from './agent';
import { mainModel, matching, tokens } from './output';

const DENY_ALL = `[[rule]]
toolName = "*"
decision = "deny"
priority = 999
`;

const Counts = z.object({
  prompt: tokens,
  candidates: tokens,
  cached: tokens,
  thoughts: tokens,
});

const Result = z
  .object({
    response: z.string().nullish(),
    error: z
      .object({
        type: z.string().optional(),
        message: z.string(),
        code: z.number().min(400).optional().catch(undefined),
      })
      .nullish(),
    stats: z
      .object({
        models: z.record(z.string(), z.object({ tokens: Counts })).catch({}),
        tools: z.object({ totalSuccess: tokens }).optional(),
      })
      .optional(),
  })
  .refine((result) => Object.keys(result).length > 0);

export const gemini = agentProvider({
  name: 'gemini',
  context_tokens: 1_000_000,
  overhead_tokens: 12_000,
  sets_effort: false,
  help_args: ['--help'],

  launch({ model }, { scratch }) {
    const policy = join(scratch, 'deny.toml');
    const persona = join(scratch, 'system.md');
    return {
      args: [
        ...['--output-format', 'json'],
        ...modelFlag(model),
        // Never `plan`: headless, leaving plan mode allows every tool.
        ...['--approval-mode', 'default'],
        ...['--policy', policy],
        ...['--extensions', 'none'],
        ...['--allowed-mcp-server-names', '__none__'],
        '--skip-trust',
      ],
      env: { GEMINI_SYSTEM_MD: persona, GEMINI_CLI_NO_RELAUNCH: 'true' },
      files: { [policy]: DENY_ALL, [persona]: PERSONA },
    };
  },

  // It inlines the file at any `@path`, and has no switch for that.
  escape: (prompt) => prompt.replaceAll('@', '\\@'),
  // The model sees the backslash and copies it into quotes, doubled inside JSON.
  unescape: (answer) => answer.replace(/\\{1,2}@/g, '@'),

  read(values) {
    const last = matching(Result, values).at(-1);
    if (!last) return undefined;
    const { response, error, stats } = last;
    const models = Object.entries(stats?.models ?? {});
    const total = (part: keyof z.infer<typeof Counts>) =>
      sum(models, ([, used]) => used.tokens[part]);
    return {
      text: response ?? undefined,
      error: error ? `${error.type ?? 'Error'}: ${error.message}` : undefined,
      status: error?.code,
      ran_tool: (stats?.tools?.totalSuccess ?? 0) > 0,
      usage: reportedUsage({
        input_tokens: total('prompt'),
        output_tokens: total('candidates') + total('thoughts'),
        cached_tokens: total('cached'),
        reasoning_tokens: total('thoughts'),
      }),
      model: mainModel(
        models.map(([id, used]) => [id, used.tokens.candidates]),
      ),
    };
  },
});
