import { z } from 'zod';
import { showCommits } from '../history/show-commits';
import { defineTool, remark } from './tool';

export const listFiles = defineTool({
  name: 'deep_list_files',
  description: 'List files.',
  history: {
    description: "Or path's commits: HEAD, or A..B of refs or dates.",
    argument: 'commits',
  },
  input: z.object({
    path: z.string().optional(),
    glob: z.string().optional(),
    commits: z.string().optional(),
  }),
  async run({ path, glob, commits }, context) {
    const { sources } = context;
    const scope = { path: sources.locate(path), glob };
    if (commits) return showCommits(context, commits, scope.path);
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
