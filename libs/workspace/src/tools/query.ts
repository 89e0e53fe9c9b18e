import { Sql, type WorkspaceRef } from '@inquest/contracts';
import { z } from 'zod';
import { isGap } from '../tables/outline';
import { recordQuery } from '../tables/query-record';
import { dataSources } from '../tables/tables';
import { defineTool, remark } from './tool';

export const hasLiveSources = ({ live }: WorkspaceRef): boolean =>
  !!live && live.sources.length > 0;

export const query = defineTool({
  name: 'deep_query',
  description:
    "Count or compare with one DuckDB SELECT on the outline's tables. The result can be cited.",
  input: z.object({ sql: Sql }),
  isFor: (workspace) =>
    dataSources(workspace).length > 0 && !hasLiveSources(workspace),
  async run({ sql }, { sources, signal }) {
    try {
      const record = await recordQuery(sources.tables, sql, signal);
      const places = record.query?.examples.map(
        ({ path, line }) => `${path}:${line}`,
      );
      return {
        text: places?.length
          ? `Lines behind the first rows: ${places.join(', ')}`
          : '',
        artifacts: [record],
      };
    } catch (error) {
      if (!isGap(error)) throw error;
      return remark(error.message);
    }
  },
});
