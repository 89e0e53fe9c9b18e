// Node's --enable-source-maps reads every map at the start. This reads one when a stack needs it.
import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';

const BUNDLE = new URL('.', import.meta.url).href;
const PLACE = /(file:\/\/\S+\/)([\w.-]+\.js):(\d+):(\d+)/g;

/** Places are kept rather than maps, which take tens of MiB. */
const known = new Map<string, string>();
const MAX_KNOWN = 10_000;

/** The stack, with each place in the bundle given as its place in the sources. */
export function withSourceLines(stack: string): string {
  const maps = new Map<string, SourceMap | undefined>();
  if (known.size > MAX_KNOWN) known.clear();
  return stack.replace(
    PLACE,
    (place, folder: string, file: string, line: string, column: string) => {
      if (folder !== BUNDLE) return place;
      if (!known.has(place)) {
        if (!maps.has(file)) maps.set(file, readMap(file));
        const source = sourceOf(maps.get(file), Number(line), Number(column));
        known.set(place, source ?? place);
      }
      return known.get(place) ?? place;
    },
  );
}

/** Makes the stack that Node prints for an uncaught error name source lines. */
export function showSourceLinesOnCrash(): void {
  process.on('uncaughtExceptionMonitor', (error: unknown) => {
    if (error instanceof Error && error.stack)
      Reflect.set(error, 'stack', withSourceLines(error.stack));
  });
}

function readMap(file: string): SourceMap | undefined {
  try {
    const text = readFileSync(new URL(`${file}.map`, BUNDLE), 'utf8');
    return new SourceMap(JSON.parse(text) as SourceMapPayload);
  } catch {
    // The error being reported matters more than a missing map.
    return undefined;
  }
}

/** Stacks count from 1, and maps from 0. */
function sourceOf(map: SourceMap | undefined, line: number, column: number) {
  const entry = map?.findEntry(line - 1, column - 1);
  if (!entry || !('originalSource' in entry) || !entry.originalSource)
    return undefined;
  const path = entry.originalSource.replace(/^(\.\.\/)+/, '');
  return `${path}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}
