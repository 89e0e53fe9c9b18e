import { z } from 'zod';
import { Artifact } from './evidence';

const line = z.coerce.number().int().min(1);

/** Everything that an agent can do. */
export const TOOLS = {
  deep_read_file: {
    description:
      'Read a range of lines from one file. Returns an artifact that you can cite.',
    input: z.object({
      path: z.string().describe('Relative to the workspace root.'),
      start_line: line.nullish().describe('From 1. Default: the first line.'),
      end_line: line.nullish().describe('Inclusive. Default: as much as fits.'),
    }),
  },
  deep_list_files: {
    description: 'List the files under a folder.',
    input: z.object({
      path: z.string().nullish().describe('Default: the workspace root.'),
      glob: z.string().nullish().describe('Such as *.py.'),
    }),
  },
  deep_search_files: {
    description: 'Find lines that hold a text. Read a hit before you cite it.',
    input: z.object({
      query: z
        .string()
        .min(1)
        .describe('Case matters only if it has a capital.'),
      regex: z
        .boolean()
        .nullish()
        .describe('Treat the query as a regular expression.'),
      path: z
        .string()
        .nullish()
        .describe('Only under this folder or in this file.'),
      glob: z.string().nullish().describe('Such as *.py.'),
    }),
  },
} as const;

/** As the model wrote it: the name and the input are still unchecked. */
export const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolResult = z.object({
  /** A listing, matches, a refusal, or a remark on the artifact. */
  text: z.string(),
  artifact: Artifact.optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;
