import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository's root, whether this file runs from its source or from a bundle in dist/. */
export const CHECKOUT = findCheckout(dirname(fileURLToPath(import.meta.url)));

/** The path of a built program, such as `host`. */
export function builtProgram(name: string): string {
  const path = join(CHECKOUT, 'dist', `${name}.js`);
  if (existsSync(path)) return path;
  throw new Error(`${path} is missing. Run: npm run build`);
}

function findCheckout(folder: string): string {
  const found =
    existsSync(join(folder, 'nx.json')) || folder === dirname(folder);
  return found ? folder : findCheckout(dirname(folder));
}
