import type { ToolResult, WorkspaceRef } from '@inquest/contracts';
import type { z } from 'zod';
import type { Sources } from '../sources/sources';

export interface ToolContext {
  sources: Sources;
  /** Aborts when nobody waits for the result any more. */
  signal?: AbortSignal;
}

/** Every word of a description or a schema is paid for on every turn. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** Offered only where there are commits: the end of its description, and one of its arguments. */
  history?: { description: string; argument: string };
  /** Left out, every run is offered it. */
  isFor?(workspace: WorkspaceRef): boolean;
  /** Throws a `Misuse` to tell the model what to do instead. */
  run(input: z.infer<Input>, context: ToolContext): Promise<ToolResult>;
}

export const defineTool = <Input extends z.ZodObject>(
  tool: Tool<Input>,
): Tool<Input> => tool;

export const remark = (...lines: string[]): ToolResult => ({
  text: lines.join('\n'),
  artifacts: [],
});
