import { MAX_SOURCE_BYTES, MIB } from '@inquest/contracts';
import type { Tree } from '../files/tree';
import { shorten } from '../tools/fit';

const MAX_NAMED = 3;

/** Owns up to the text files that could not be looked at. Refused files stay unmentioned. */
export function skippedRemarks(tree: Tree, passedOver: string[]): string[] {
  const skipped = passedOver.filter((path) => {
    const result = tree.bytes(path);
    return (
      result === 'too_large' || result === 'unreadable' || result === 'folder'
    );
  });
  if (skipped.length === 0) return [];
  const count =
    skipped.length === 1 ? '1 file was' : `${skipped.length} files were`;
  const names = skipped.slice(0, MAX_NAMED).map((path) => shorten(path, 80));
  if (skipped.length > MAX_NAMED) names.push('…');
  return [
    `${count} skipped (over ${MAX_SOURCE_BYTES / MIB} MiB, or permission denied): ${names.join(', ')}`,
  ];
}
