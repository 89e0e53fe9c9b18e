import type { SourceFiles } from '../included/source-files';
import type { Tree } from './tree';

/** All that one operation may read: the workspace's files, and the run's sources beside them. */
export interface Evidence {
  tree: Tree;
  sources: SourceFiles;
}
