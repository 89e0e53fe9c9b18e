import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from './scratch/scratch';

/** A temporary folder that holds these files, by relative path. */
export function makeWorkspace(
  files: Record<string, string | Buffer> = {},
): string {
  const root = makeFolder('workspace');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}
