import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeFolder } from './scratch/scratch';

/** By relative path. */
export type Files = Record<string, string | Buffer>;

/** A temporary folder that holds these files. */
export function makeWorkspace(files: Files = {}): string {
  const root = makeFolder('workspace');
  writeFiles(root, files);
  return root;
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}
