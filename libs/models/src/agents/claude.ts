import { z } from 'zod';
import { COMMON_EFFORT } from '../thinking';
import { reportedUsage } from '../usage';
import { agentProvider, modelFlag, PERSONA } from './agent';
import { mainModel, matching, tokens } from './output';

const Result = z.object({
  type: z.literal('result'),
  subtype: z.string().default('success'),
  is_error: z.boolean().default(false),
  result: z.string().nullish(),
  errors: z.array(z.string()).catch([]),
  stop_reason: z.string().nullish(),
  api_error_status: z.number().nullish(),
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_read_input_tokens: tokens,
      cache_creation_input_tokens: tokens,
    })
    .nullish(),
  modelUsage: z
    .record(z.string(), z.object({ outputTokens: tokens }))
    .catch({}),
});

export const claude = agentProvider({
  name: 'claude',
  context_tokens: 200_000,
  overhead_tokens: 4000,
  sets_effort: true,
  help_args: ['--help'],

  launch: ({
    model,
    binding: { thinking_mode, thinking_tokens },
    request,
  }) => ({
    args: [
      '-p',
      ...['--output-format', 'json'],
      ...modelFlag(model),
      '--effort',
      thinking_mode === 'max' ? 'max' : COMMON_EFFORT[thinking_mode],
      ...['--system-prompt', PERSONA],
      ...['--tools', ''],
      '--strict-mcp-config',
      ...['--setting-sources', ''],
      '--disable-slash-commands',
      '--no-session-persistence',
      '--safe-mode',
    ],
    env: {
      // Otherwise an `@path` in the prompt would inline that file.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(
        request.max_output_tokens + thinking_tokens,
      ),
      CLAUDE_CODE_MAX_RETRIES: '0',
      // The longest that inquest's own deadline can be.
      API_TIMEOUT_MS: '7200000',
    },
  }),

  read(values) {
    const last = matching(Result, values).at(-1);
    if (!last) return undefined;
    const { subtype, result, errors, usage, modelUsage } = last;
    const failed = last.is_error || subtype !== 'success';
    return {
      text: result ?? undefined,
      error: failed ? result || [subtype, ...errors].join(': ') : undefined,
      status: last.api_error_status ?? undefined,
      cut_off: last.stop_reason === 'max_tokens',
      usage: usage
        ? reportedUsage({
            input_tokens:
              usage.input_tokens +
              usage.cache_read_input_tokens +
              usage.cache_creation_input_tokens,
            output_tokens: usage.output_tokens,
            cached_tokens: usage.cache_read_input_tokens,
          })
        : null,
      model: mainModel(
        Object.entries(modelUsage).map(([id, used]) => [id, used.outputTokens]),
      ),
    };
  },
});
