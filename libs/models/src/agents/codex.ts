import { z } from 'zod';
import { COMMON_EFFORT } from '../thinking';
import { reportedUsage } from '../usage';
import { agentProvider, modelFlag } from './agent';
import { matching, tokens } from './output';

const CORE_FEATURES = [
  'shell_tool',
  'unified_exec',
  'apps',
  'plugins',
  'multi_agent',
];
/** Not in every version, and `--disable` aborts on a name that it lacks. */
const OTHER_FEATURES = [
  'view_image',
  'browser_use',
  'computer_use',
  'image_generation',
  'hooks',
  'memories',
];
const TOOL_ITEMS = [
  'command_execution',
  'file_change',
  'mcp_tool_call',
  'web_search',
];

const Event = z.object({
  type: z.string().regex(/^((thread|turn|item)\.|error$)/),
  message: z.string().optional(),
  error: z.object({ message: z.string() }).optional(),
  item: z
    .object({
      type: z.string(),
      text: z.string().optional(),
      status: z.string().optional(),
    })
    .optional(),
  usage: z
    .object({
      input_tokens: tokens,
      cached_input_tokens: tokens,
      output_tokens: tokens,
      reasoning_output_tokens: tokens,
    })
    .optional(),
});

export const codex = agentProvider({
  name: 'codex',
  context_tokens: 200_000,
  overhead_tokens: 25_000,
  sets_effort: true,
  help_args: ['exec', '--help'],

  async launch({ model, binding: { thinking_mode } }, { cwd, probe }) {
    const present = new Set(
      (await probe(['features', 'list'])).match(/^\w+/gm),
    );
    const features = [
      ...CORE_FEATURES,
      ...OTHER_FEATURES.filter((feature) => present.has(feature)),
    ];
    const effort =
      thinking_mode === 'max' ? 'xhigh' : COMMON_EFFORT[thinking_mode];
    const config = [
      `model_reasoning_effort="${effort}"`,
      'approval_policy="never"',
      'web_search="disabled"',
      'project_doc_max_bytes=0',
    ];
    return {
      args: [
        'exec',
        '--json',
        '--ephemeral',
        '--skip-git-repo-check',
        '--ignore-user-config',
        '--ignore-rules',
        ...['--sandbox', 'read-only'],
        ...['-C', cwd],
        ...modelFlag(model),
        ...config.flatMap((setting) => ['-c', setting]),
        ...features.flatMap((feature) => ['--disable', feature]),
        '-',
      ],
      // Removes the shell, `apply_patch` and `view_image` together.
      env: { CODEX_EXEC_SERVER_URL: 'none' },
    };
  },

  read(values) {
    const events = matching(Event, values);
    if (events.length === 0) return undefined;
    const last = (type: string) => events.findLast((e) => e.type === type);
    const items = events.flatMap(({ type, item }) =>
      type === 'item.completed' && item ? item : [],
    );
    const completed = last('turn.completed');
    // An `error` event also comes in runs that recover, so alone it decides nothing.
    const error = last('turn.failed')?.error?.message ?? last('error')?.message;
    return {
      text: items.findLast(({ type }) => type === 'agent_message')?.text,
      error: completed ? undefined : (error ?? ''),
      ran_tool: items.some(
        ({ type, status }) =>
          TOOL_ITEMS.includes(type) && status !== 'declined',
      ),
      usage: reportedUsage({
        input_tokens: completed?.usage?.input_tokens,
        output_tokens: completed?.usage?.output_tokens,
        cached_tokens: completed?.usage?.cached_input_tokens,
        reasoning_tokens: completed?.usage?.reasoning_output_tokens,
      }),
    };
  },
});
