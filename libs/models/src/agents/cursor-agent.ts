import { join } from 'node:path';
import { z } from 'zod';
import { reportedUsage } from '../usage';
import { agentProvider, modelFlag } from './agent';
import { matching, tokens } from './output';

/** Ask mode alone has been seen to run a command; these rules are what holds. */
const DENY_ALL = JSON.stringify({
  permissions: {
    allow: [],
    deny: ['Shell(*)', 'Read(**)', 'Write(**)', 'WebFetch(*)', 'Mcp(*:*)'],
  },
});

const Result = z.object({
  type: z.literal('result'),
  subtype: z.string().default('success'),
  is_error: z.boolean().default(false),
  result: z.string().optional(),
  usage: z
    .object({
      inputTokens: tokens,
      outputTokens: tokens,
      cacheReadTokens: tokens,
      cacheWriteTokens: tokens,
    })
    .nullish(),
});

export const cursorAgent = agentProvider({
  name: 'cursor-agent',
  context_tokens: 200_000,
  overhead_tokens: 25_000,
  // The effort is part of a model's id.
  sets_effort: false,
  help_args: ['--help'],

  launch: ({ model }, { cwd }) => ({
    args: [
      '-p',
      ...['--output-format', 'json'],
      ...['--mode', 'ask'],
      ...['--sandbox', 'enabled'],
      '--trust',
      ...['--workspace', cwd],
      ...modelFlag(model),
    ],
    files: { [join(cwd, '.cursor', 'cli.json')]: DENY_ALL },
  }),

  read(values) {
    const last = matching(Result, values).at(-1);
    if (!last) return undefined;
    const { subtype, is_error, result, usage } = last;
    return {
      text: result,
      error: is_error || subtype !== 'success' ? result || subtype : undefined,
      usage: usage
        ? reportedUsage({
            input_tokens:
              usage.inputTokens +
              usage.cacheReadTokens +
              usage.cacheWriteTokens,
            output_tokens: usage.outputTokens,
            cached_tokens: usage.cacheReadTokens,
          })
        : null,
    };
  },
});
