import type { InquestClient } from '@inquest/client';
import { looseInteger, Name } from '@inquest/contracts';
import { accepted, check } from '@inquest/input';
import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { withoutUnknown, type Arguments } from './arguments';
import type { Host } from './host';
import type { Progress } from './progress';

/** Clients give up after 60 s. A call waits for less, and `server.ts` ends it in between. */
export const MAX_WAIT_SECONDS = 45;

export interface Call {
  host: Host;
  client: InquestClient;
  /** The caller's own, or one made for this call. */
  idempotency_key: string;
  /** Unset unless the client asked for it. */
  progress?: Progress;
  /** The result, or nothing once the call has waited for as long as it may. */
  waitFor: <Result>(
    work: (signal: AbortSignal) => Promise<Result>,
  ) => Promise<Result | undefined>;
}

export interface Tool {
  listing: Listing;
  /** Refuses bad arguments before anything is started. */
  prepare(input: Arguments): (call: Call) => Promise<object>;
}

/** The server reads these, whichever tool they come with. */
export const CallOptions = z.object({
  wait_seconds: looseInteger(0, 2 ** 31)
    .optional()
    .describe(`Default, and at most: ${MAX_WAIT_SECONDS}.`),
  idempotency_key: Name.optional().describe(
    'A repeat with the same key is not paid for twice.',
  ),
});
export type CallOption = keyof typeof CallOptions.shape;

export const Workspace = z
  .string()
  .trim()
  .optional()
  .describe(
    'A path, git URL or id. Default: the current folder, or the only one.',
  );

export const MoreWorkspaces = z
  .preprocess((typed) => [typed].flat(), z.array(z.string().trim()))
  .optional()
  .describe('Further repositories to read.');

/** The server checks these and explains a breach, so listing them would only cost tokens. */
const UNLISTED = [
  'pattern',
  'minLength',
  'maxLength',
  'maxItems',
  'maximum',
  'example',
];

export function defineTool<Input>(tool: {
  name: string;
  description: string;
  annotations: Listing['annotations'];
  input: z.ZodType<Input>;
  /** The arguments to list, where `input` takes more than is worth describing. */
  listed?: z.ZodType;
  options?: CallOption[];
  run: (input: Input, call: Call) => Promise<object>;
}): Tool {
  const { name, description, annotations, input, options = [] } = tool;
  const { properties, required } = jsonSchemaOf(tool.listed ?? input);
  const shared = options.map(
    (option) => [option, jsonSchemaOf(CallOptions.shape[option])] as const,
  );
  const inputSchema = {
    type: 'object' as const,
    properties: {
      ...(properties as Record<string, object>),
      ...Object.fromEntries(shared),
    },
    required,
  };
  return {
    listing: { name, description, annotations, inputSchema },
    prepare(given) {
      const { known, ignored } = withoutUnknown(given, input);
      const value = accepted(check(input, known, 'arguments'));
      return async (call) => ({
        ...(await tool.run(value, call)),
        ...(ignored.length > 0 && { ignored_arguments: ignored }),
      });
    },
  };
}

function jsonSchemaOf(schema: z.ZodType) {
  const { $schema, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      for (const keyword of UNLISTED) delete jsonSchema[keyword];
    },
  });
  return json;
}
