import { Refused, type RefusalCode } from '@inquest/contracts';
import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

const refuse = (code: RefusalCode, message: string) =>
  new Refused({ code, message, field: 'path' });

function real(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The real path of a folder inside one of the roots. */
export function resolveFolder(path: string, roots: readonly string[]): string {
  if (!isAbsolute(path) || path.includes('\0'))
    throw refuse(
      'invalid_input',
      `The workspace ${JSON.stringify(path)} is not an absolute path. Give the folder's full path.`,
    );
  const found = real(path);
  const realRoots = roots.map(real);
  // Outside the roots, a folder that is missing gets the same answer as one that is there.
  const allowed = (found ? realRoots : [...realRoots, ...roots]).some(
    (root) => root && isWithin(root, found ?? resolve(path)),
  );
  if (!allowed)
    throw refuse(
      'path_not_allowed',
      `${path} is outside the folders that inquest may read. Add it, or a folder above it, to INQUEST_WORKSPACE_ROOTS.`,
    );
  if (!found)
    throw refuse(
      'workspace_missing',
      `${path} does not exist where the executor runs. Check the path.`,
    );
  if (!statSync(found).isDirectory())
    throw refuse(
      'invalid_input',
      `${path} is a file. Give the folder that holds it.`,
    );
  try {
    accessSync(found, constants.R_OK | constants.X_OK);
  } catch {
    throw refuse(
      'invalid_input',
      `The executor has no permission to read ${path}. Grant it, or choose another folder.`,
    );
  }
  return found;
}
