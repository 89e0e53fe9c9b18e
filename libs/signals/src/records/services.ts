/** Kubernetes makes its suffixes from these, so that they spell no word. */
const SUFFIX = '[bcdfghjklmnpqrstvwxz24-9]';
const POD_ENDING = new RegExp(
  `-(?:(?=[a-z]*\\d|${SUFFIX}+-)[a-z\\d]{7,10}-[a-z\\d]{5}|(?=[a-z]*\\d)${SUFFIX}{5}|\\d{1,2})$`,
);

/** `checkout-7d9f8b6c5-x2k4p` and `checkout-0` are both `checkout`. */
export const deploymentOf = (pod: string): string =>
  pod.replace(POD_ENDING, '');

const FILE_ENDING =
  /(?:\.(?:gz|log|txt|out|[ct]sv|jsonl?|ndjson|\d+)|[-._]\d{4}-?\d\d-?\d\d)+$/i;

export const stemOf = (path: string): string =>
  path.slice(path.lastIndexOf('/') + 1).replace(FILE_ENDING, '') || 'file';

/** The service of a file that names none. Where each folder has its `app.log`, it is the folder. */
export function serviceOfFile(path: string, all: string[]): string {
  const folderOf = (of: string) => of.split('/').slice(1).at(-2);
  const folder = folderOf(path);
  const hasNamesake = all.some(
    (other) => stemOf(other) === stemOf(path) && folderOf(other) !== folder,
  );
  return deploymentOf(hasNamesake && folder ? folder : stemOf(path));
}
