import { z } from 'zod';
import { Artifact } from './evidence';

/** A tool as a model is told of it. */
export const ToolDefinition = z.object({
  name: z.string(),
  description: z.string(),
  /** JSON Schema. */
  parameters: z.record(z.string(), z.unknown()),
});
export type ToolDefinition = z.infer<typeof ToolDefinition>;

/** As the model wrote it: the name and the input are still unchecked. */
export const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  input: z.unknown(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolResult = z.object({
  /** A listing, matches, a refusal, or a remark on the artifacts. */
  text: z.string(),
  /** What may be cited. They are shown before the text, except those that it shows in passing. */
  artifacts: z.array(Artifact),
});
export type ToolResult = z.infer<typeof ToolResult>;
