import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from './scratch/scratch';

export type AgentName = 'claude' | 'gemini' | 'codex' | 'cursor-agent';

/** What a stand-in does with one prompt. */
export interface AgentTurn {
  /** Printed in the program's own format, with 1,000 input and 50 output tokens. */
  answer?: string;
  /** Printed as it is, in place of `answer`. */
  stdout?: string;
  stderr?: string;
  exit_code?: number;
  /** Never ends, and neither does a child that it starts. */
  hang?: boolean;
}

export interface AgentScript {
  /** One for each call; the last is repeated. */
  turns: AgentTurn[];
  /** What `--help` prints, in place of the real flags. */
  help?: string;
}

export interface AgentCall {
  args: string[];
  prompt: string;
  env: Record<string, string>;
  cwd: string;
  /** Text by relative path, for the working directory and for the folder above it. */
  files: Record<string, string>;
  pids: number[];
}

export interface AgentStandIns {
  /** A whole `PATH`: the stand-ins and Node, and so no real agent CLI. */
  path: string;
  /** The prompts that a stand-in was given; `--help` is not one. */
  calls(name: AgentName): AgentCall[];
}

const HELP: Record<AgentName, string> = {
  claude:
    '--print --output-format --model --effort --system-prompt --tools --strict-mcp-config --setting-sources --disable-slash-commands --no-session-persistence --safe-mode',
  gemini:
    '--output-format --model --approval-mode --policy --extensions --allowed-mcp-server-names --skip-trust',
  codex:
    '--json --ephemeral --skip-git-repo-check --ignore-user-config --ignore-rules --sandbox --cd --model --config --disable',
  'cursor-agent':
    '--print --output-format --mode --sandbox --trust --workspace --model',
};

const RESULT = { type: 'result', subtype: 'success', is_error: false };

const FORMATS: Record<AgentName, (answer: string) => string> = {
  claude: (result) =>
    JSON.stringify({
      ...RESULT,
      result,
      usage: {
        input_tokens: 500,
        cache_read_input_tokens: 400,
        cache_creation_input_tokens: 100,
        output_tokens: 50,
      },
      modelUsage: { 'stand-in': { inputTokens: 500, outputTokens: 50 } },
    }),
  gemini: (response) => {
    const tokens = { prompt: 1000, cached: 400, candidates: 30, thoughts: 20 };
    const stats = {
      models: { 'stand-in': { tokens } },
      tools: { totalCalls: 0 },
    };
    return JSON.stringify({ response, stats }, null, 2);
  },
  codex: (text) =>
    [
      { type: 'thread.started' },
      { type: 'turn.started' },
      { type: 'item.completed', item: { type: 'agent_message', text } },
      {
        type: 'turn.completed',
        usage: {
          input_tokens: 1000,
          cached_input_tokens: 400,
          output_tokens: 50,
        },
      },
    ]
      .map((event) => JSON.stringify(event))
      .join('\n'),
  'cursor-agent': (result) =>
    JSON.stringify({
      ...RESULT,
      result,
      usage: {
        inputTokens: 500,
        cacheReadTokens: 400,
        cacheWriteTokens: 100,
        outputTokens: 50,
      },
    }),
};

const STAND_IN = String.raw`
const fs = require('node:fs');
const path = require('node:path');
const { help, turns } = JSON.parse(fs.readFileSync(__filename + '.json', 'utf8'));
const args = process.argv.slice(2);
if (args.includes('--help')) return console.log(help);
if (args[0] === 'features') return console.log('shell_tool stable true\nhooks stable true');

const log = __filename + '.calls';
const earlier = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').length - 1 : 0;
const turn = turns[earlier] ?? turns.at(-1);
const files = {};
for (const name of fs.readdirSync('..', { recursive: true })) {
  const file = path.resolve('..', name);
  if (fs.statSync(file).isFile()) files[path.relative('.', file)] = fs.readFileSync(file, 'utf8');
}
const pids = [process.pid];
if (turn.hang) {
  const wait = ['-e', 'setTimeout(() => {}, 120000)'];
  pids.push(require('node:child_process').spawn(process.execPath, wait, { stdio: 'inherit' }).pid);
}
const prompt = fs.readFileSync(0, 'utf8');
fs.appendFileSync(log, JSON.stringify({ args, prompt, env: process.env, cwd: process.cwd(), files, pids }) + '\n');
process.stdout.write(turn.stdout ?? '');
process.stderr.write(turn.stderr ?? '');
process.exitCode = turn.exit_code;
`;

/** Executables that play agent CLIs: they print the documented formats and record each call. */
export function makeAgentClis(
  scripts: Partial<Record<AgentName, AgentScript>>,
): AgentStandIns {
  const path = makeFolder('agents');
  symlinkSync(process.execPath, join(path, 'node'));
  for (const name of Object.keys(HELP) as AgentName[]) {
    const script = scripts[name];
    if (!script) continue;
    const { help = `Usage: ${name} ${HELP[name]}` } = script;
    const turns = script.turns.map(({ answer, ...turn }) =>
      answer === undefined ? turn : { stdout: FORMATS[name](answer), ...turn },
    );
    const program = join(path, name);
    writeFileSync(`${program}.json`, JSON.stringify({ help, turns }));
    writeFileSync(program, `#!/usr/bin/env node${STAND_IN}`, { mode: 0o755 });
  }
  return {
    path,
    calls(name) {
      const log = join(path, `${name}.calls`);
      const text = existsSync(log) ? readFileSync(log, 'utf8') : '';
      const lines = text.split('\n').slice(0, -1);
      return lines.map((line) => JSON.parse(line) as AgentCall);
    },
  };
}
