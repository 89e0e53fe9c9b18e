import type { Prompt } from './prompt';

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is. */
  arguments: object | string;
  /** Null leaves the id out, as some servers do. */
  id?: string | null;
}

/** What the model does with one request. */
export type Move =
  | {
      text?: string;
      calls?: ScriptedCall[];
      cut_off?: boolean;
      output_tokens?: number;
      without_usage?: boolean;
    }
  | { status: number; body?: object; headers?: Record<string, string> };

export const say = (reply: object): Move => ({ text: JSON.stringify(reply) });

/** Calls tools in whichever way the prompt offers them. */
export function useTools(prompt: Prompt, ...calls: ScriptedCall[]): Move {
  if (prompt.tools !== 'text') return { calls };
  return {
    text: calls
      .map(({ name, arguments: input }) =>
        JSON.stringify({ tool: name, arguments: input }),
      )
      .join('\n'),
  };
}

export const readFile = (
  path: string,
  start_line?: number,
  end_line?: number,
): ScriptedCall => ({
  name: 'deep_read_file',
  arguments: { path, start_line, end_line },
});
