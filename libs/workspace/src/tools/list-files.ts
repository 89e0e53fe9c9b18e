import { z } from 'zod';
import { defineTool, remark } from './tool';

export const listFiles = defineTool({
  name: 'deep_list_files',
  description: 'List files.',
  input: z.object({ path: z.string().optional(), glob: z.string().optional() }),
  async run({ path, glob }, { sources }) {
    const scope = { path: sources.locate(path), glob };
    const found = await Promise.all(
      sources.within(scope.path).map((source) => source.list(scope)),
    );
    const paths = found.flatMap(({ items }) => items);
    return remark(
      ...(paths.length > 0 ? paths : ['No files found.']),
      ...found.flatMap(({ caveats }) => caveats),
    );
  },
});
