import { byteLength } from '@inquest/contracts';

const MAX_MAP_BYTES = 1024;
const MAX_ROOT_FILES = 8;
const MAX_TOP_FOLDERS = 16;
const MAX_NAME_BYTES = 80;

/** Where the files are: the top folders, then deeper ones, largest first, for as long as they fit. */
export function repositoryMap(paths: readonly string[]): string {
  const folders = [...folderSizes(paths)]
    .filter(([folder]) => byteLength(folder) <= MAX_NAME_BYTES)
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  const top = folders.filter(([folder]) => !folder.includes('/'));
  const first = new Set(top.slice(0, MAX_TOP_FOLDERS));
  const head = `${paths.length} files. The largest folders, with their file counts:`;
  const tail = rootFiles(paths);
  const lines: string[] = [];
  let bytes = byteLength(head + tail) + 1;
  for (const [folder, size] of new Set([...first, ...folders])) {
    const line = `${folder}/ ${size}`;
    bytes += byteLength(line) + 1;
    if (bytes > MAX_MAP_BYTES) break;
    if (size > 2 || !folder.includes('/')) lines.push(line);
  }
  if (lines.length === 0) return `${paths.length} files.\n${tail}`.trim();
  return [head, ...lines.sort(), tail].join('\n').trim();
}

function folderSizes(paths: readonly string[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const path of paths)
    for (let at = path.indexOf('/'); at > 0; at = path.indexOf('/', at + 1)) {
      const folder = path.slice(0, at);
      sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
    }
  // Of a chain such as `src/main/java/com/acme`, the ends are enough.
  for (const [folder, size] of [...sizes]) {
    const above = folder.slice(0, Math.max(0, folder.lastIndexOf('/')));
    if (above.includes('/') && sizes.get(above) === size) sizes.delete(above);
  }
  return sizes;
}

function rootFiles(paths: readonly string[]): string {
  const all = paths.filter((path) => !path.includes('/'));
  if (all.length === 0) return '';
  const shown = all
    .filter(
      (path) => !path.startsWith('.') && byteLength(path) <= MAX_NAME_BYTES,
    )
    .sort()
    .slice(0, MAX_ROOT_FILES);
  const rest = all.length - shown.length;
  return `At the root: ${[...shown, ...(rest ? [`${rest} more`] : [])].join(', ')}`;
}
