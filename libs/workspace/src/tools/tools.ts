import type {
  ToolCall,
  ToolDefinition,
  ToolResult,
  WorkspaceRef,
} from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { hasHistory } from '@inquest/rules/evidence';
import { z } from 'zod';
import { Misuse } from '../sources/misuse';
import { shorten } from './fit';
import { listFiles } from './list-files';
import { liveQuery } from './live-query';
import { query } from './query';
import { readFile } from './read-file';
import { searchFiles } from './search-files';
import { remark, type Tool, type ToolContext } from './tool';

/** Everything that an agent can do. */
const TOOLS: Tool[] = [readFile, listFiles, searchFiles, query, liveQuery];

const MAX_MESSAGE_LENGTH = 2000;

const offeredTo = (workspace: WorkspaceRef) =>
  TOOLS.filter((tool) => tool.isFor?.(workspace) ?? true);

const DEFINITIONS = new Map(
  TOOLS.map((tool) => [
    tool,
    { plain: definitionOf(withoutHistory(tool)), whole: definitionOf(tool) },
  ]),
);

export const toolsFor = (workspace: WorkspaceRef): ToolDefinition[] =>
  offeredTo(workspace).flatMap(
    (tool) =>
      DEFINITIONS.get(tool)?.[hasHistory(workspace) ? 'whole' : 'plain'] ?? [],
  );

function withoutHistory({ history, ...tool }: Tool): Tool {
  const kept = Object.entries(tool.input.shape).filter(
    ([name]) => name !== history?.argument,
  );
  return { ...tool, input: z.object(Object.fromEntries(kept)) };
}

function definitionOf(tool: Tool): ToolDefinition {
  const { name, description, history } = tool;
  return {
    name,
    description: history
      ? `${description} ${history.description}`
      : description,
    parameters: parametersOf(tool),
  };
}

/** The schema without what the host checks anyway. */
function parametersOf({ input }: Tool): ToolDefinition['parameters'] {
  const { type, properties, required } = z.toJSONSchema(input, {
    override({ jsonSchema }) {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
    },
  });
  return { type, properties, ...(required && { required }) };
}

/** A mistake of the model's comes back as text that says what to do instead. */
export async function runTool(
  workspace: WorkspaceRef,
  call: ToolCall,
  context: ToolContext,
): Promise<ToolResult> {
  try {
    const tool = toolNamed(call.name, offeredTo(workspace));
    return await tool.run(inputOf(call, tool), context);
  } catch (error) {
    if (!(error instanceof Misuse)) throw error;
    return remark(shorten(error.message, MAX_MESSAGE_LENGTH));
  }
}

function toolNamed(name: string, offered: Tool[]): Tool {
  const tool = offered.find((each) => each.name === name);
  if (tool) return tool;
  throw new Misuse(
    `There is no tool ${JSON.stringify(shorten(name, 80))}. Use one of: ${offered.map((each) => each.name).join(', ')}.`,
  );
}

/** Models write null or an empty text for an argument that they mean to leave out. */
function inputOf({ input }: ToolCall, tool: Tool) {
  const given = isObject(input)
    ? Object.fromEntries(
        Object.entries(input).filter(
          ([, value]) => value !== null && value !== '',
        ),
      )
    : (input ?? {});
  const result = tool.input.safeParse(given, {
    error: (issue) =>
      issue.input === undefined ? 'This is missing or empty' : undefined,
  });
  if (result.success) return result.data;
  throw new Misuse(
    `The input of ${tool.name} is not valid. Call it again with an object whose fields are ${Object.keys(tool.input.shape).join(', ')}.\n${z.prettifyError(result.error)}`,
  );
}
