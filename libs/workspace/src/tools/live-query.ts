import { isRefusal } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { z } from 'zod';
import { readRange } from '../sources/read-range';
import { hasLiveSources, query } from './query';
import { defineTool, remark } from './tool';

/** `deep_query` for a run with live sources. No other run pays for its words. */
export const liveQuery = defineTool({
  name: query.name,
  description: `${query.description} With \`live\`, a source's name, sql is in that source's language.`,
  input: query.input.extend({ live: z.string().optional() }),
  isFor: hasLiveSources,
  async run({ sql, live }, context) {
    if (live === undefined) return query.run({ sql }, context);
    const asked = present(context.sources.asked, "the run's live sources");
    try {
      const path = await asked.ask(live, sql, context.signal);
      const reply = await asked.read(path, 1);
      return readRange(reply, 1, reply.line_count);
    } catch (error) {
      if (
        !isRefusal(error, 'invalid_input', 'live_source_failed', 'rate_limited')
      )
        throw error;
      return remark(error.message);
    }
  },
});
