import { TOOLS, type ToolCall, type ToolResult } from '@inquest/contracts';
import { z } from 'zod';
import type { Evidence } from '../files/evidence';
import { shorten } from './fit';
import { listFiles } from './list-files';
import { Misuse } from './locate';
import { readFile } from './read-file';
import { searchFiles } from './search-files';

const MAX_MESSAGE_LENGTH = 2000;

export async function runTool(
  evidence: Evidence,
  call: ToolCall,
): Promise<ToolResult> {
  try {
    return await dispatch(evidence, call);
  } catch (error) {
    if (!(error instanceof Misuse)) throw error;
    return { text: shorten(error.message, MAX_MESSAGE_LENGTH) };
  }
}

async function dispatch(
  evidence: Evidence,
  call: ToolCall,
): Promise<ToolResult> {
  switch (call.name) {
    case 'deep_read_file':
      return readFile(evidence, inputOf(call, TOOLS.deep_read_file.input));
    case 'deep_list_files':
      return listFiles(evidence, inputOf(call, TOOLS.deep_list_files.input));
    case 'deep_search_files':
      return searchFiles(
        evidence,
        inputOf(call, TOOLS.deep_search_files.input),
      );
    default:
      throw new Misuse(
        `There is no tool ${JSON.stringify(shorten(call.name, 80))}. Use one of: ${Object.keys(TOOLS).join(', ')}.`,
      );
  }
}

function inputOf<Schema extends z.ZodObject>(
  call: ToolCall,
  schema: Schema,
): z.infer<Schema> {
  const result = schema.safeParse(call.input ?? {});
  if (result.success) return result.data;
  throw new Misuse(
    `The input of ${call.name} is not valid. Call it again with an object whose fields are ${Object.keys(schema.shape).join(', ')}.\n${z.prettifyError(result.error)}`,
  );
}
