import {
  AGENT_VARIABLES,
  LOGIN_VARIABLES,
  type ModelReply,
  type ModelRequest,
} from '@inquest/contracts';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unserved } from '../faults/fault';
import type { Provider, ProviderCall } from '../provider';
import { noThinkingControl, THINKING_TOKENS } from '../thinking';
import { judge, type Reading } from './output';
import { checkFlags, probeOf, type Probe } from './probe';
import { findProgram, runProgram } from './program';

/** Replaces the program's own persona where it can be, and opens every prompt. */
export const PERSONA =
  'You are a language model that answers in text. You have no tools of your own and no working directory. Follow the instructions in the message, and reply with your next turn alone.';

/** What tells one agent CLI from another. */
export interface AgentCli {
  name: keyof typeof LOGIN_VARIABLES;
  context_tokens: number;
  overhead_tokens: number;
  /** Whether `launch` passes the thinking mode on. */
  sets_effort: boolean;
  help_args: string[];
  launch(call: ProviderCall, site: Site): Launch | Promise<Launch>;
  /** Guards text that the program would otherwise act on. */
  escape?(prompt: string): string;
  /** Undefined when the values are not the program's own JSON. */
  read(values: unknown[]): Reading | undefined;
  unescape?(answer: string): string;
}

interface Site {
  /** A private folder, and the empty working directory inside it. */
  scratch: string;
  cwd: string;
  probe: Probe;
}

interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** Text by absolute path. */
  files?: Record<string, string>;
}

export const agentProvider = (cli: AgentCli): Provider => ({
  name: cli.name,
  program: cli.name,
  defaults: {
    context_tokens: cli.context_tokens,
    overhead_tokens: cli.overhead_tokens,
    native_tools: false,
  },
  // Without a control it still thinks, as much as it likes.
  describe: (choice) =>
    cli.sets_effort
      ? { thinking_tokens: THINKING_TOKENS[choice.thinking_mode] }
      : {
          thinking_tokens: THINKING_TOKENS.medium,
          warnings: [noThinkingControl(choice)],
        },
  async send(call) {
    const scratch = await mkdtemp(join(tmpdir(), 'inquest-agent-'));
    try {
      return await ask(cli, call, scratch);
    } finally {
      // Failing to tidy up must not lose an answer that was paid for.
      await rm(scratch, { recursive: true, force: true }).catch(() => {});
    }
  },
});

async function ask(
  cli: AgentCli,
  call: ProviderCall,
  scratch: string,
): Promise<ModelReply> {
  const { connection, request, model, signal, wire } = call;
  const path = await findProgram(cli.name, connection.env);
  if (!path) throw unserved('model_gone', `Install ${cli.name} on PATH.`);

  const cwd = join(scratch, 'empty');
  await mkdir(cwd);
  const allowed = [...AGENT_VARIABLES, ...LOGIN_VARIABLES[cli.name]];
  const inherited = {
    ...Object.fromEntries(allowed.map((name) => [name, connection.env[name]])),
    NO_COLOR: '1',
  };
  const probe = probeOf(path, { cwd, env: inherited, signal });
  const launch = await cli.launch(call, { scratch, cwd, probe });
  checkFlags(await probe(cli.help_args), launch.args);
  for (const [file, text] of Object.entries(launch.files ?? {})) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  }

  const prompt = transcript(request);
  const input = cli.escape?.(prompt) ?? prompt;
  const env = { ...inherited, ...launch.env };
  wire.sent = input;
  const output = await runProgram(path, launch.args, input, {
    cwd,
    env,
    signal,
  });
  wire.status = output.exit_code;
  wire.received = output.stdout;
  const reply = judge(cli, output, model || cli.name);
  return { ...reply, text: cli.unescape?.(reply.text) ?? reply.text };
}

/** Starts with fixed text, because a leading `/` would be a command to the program. */
function transcript({ system, messages }: ModelRequest): string {
  const turns = [{ role: 'instructions', text: system }, ...messages];
  const blocks = turns.map(
    ({ role, text }) => `<${role}>\n${text}\n</${role}>`,
  );
  return `${[PERSONA, ...blocks].join('\n\n')}\n`;
}

/** A flag with its value, or nothing where the program should choose. */
export const modelFlag = (model: string): string[] =>
  model ? ['--model', model] : [];
