import colors from 'picocolors';
import { clean, cleanAll, safeJson } from './clean';

export type Paint = ReturnType<typeof colors.createColors>;

/** The room that a view has. */
export interface Canvas {
  /** Where prose wraps. */
  width: number;
  /** Where code folds and table rows are cut. A pipe has no such edge. */
  edge: number;
  paint: Paint;
}

/** Draws a body whose strings are already clean. */
export type View<Body> = (body: Body, canvas: Canvas) => string[];

const MAX_PROSE_COLUMNS = 100;

function screenOf(stream: NodeJS.WriteStream) {
  const edge = (stream.isTTY && stream.columns) || Infinity;
  const { NO_COLOR, TERM } = process.env;
  const canvas: Canvas = {
    width: Math.min(edge, MAX_PROSE_COLUMNS),
    edge,
    paint: colors.createColors(!!stream.isTTY && !NO_COLOR && TERM !== 'dumb'),
  };
  /** The lines that stay below all that is written. */
  let pinned: string[] = [];
  let has_written = false;
  const write = (lines: string[], next = pinned) => {
    if (lines.length === 0 && next.join() === pinned.join()) return;
    has_written = true;
    const rubOut = pinned.length > 0 ? `\x1b[${pinned.length}F\x1b[J` : '';
    pinned = next;
    stream.write(
      rubOut + [...lines, ...next].map((line) => `${line}\n`).join(''),
    );
  };
  return {
    ...canvas,
    write: (lines: string[]) => write(lines),
    hasWritten: () => has_written,
    can_pin: edge < Infinity && TERM !== 'dumb',
    /** Replaces the lines that were pinned before. */
    pin: <Body>(body: Body, view: View<Body>) =>
      write([], view(cleanAll(body), { ...canvas, edge: stream.columns })),
    draw: <Body>(body: Body, view: View<Body>) =>
      write(view(cleanAll(body), canvas)),
    /** Resolves once all that was written has left, and never if it cannot. */
    flushed: () =>
      new Promise<void>((resolve) => {
        stream.write('', (error) => error ?? resolve());
      }),
  };
}

export const stdout = screenOf(process.stdout);
export const stderr = screenOf(process.stderr);

/** A command's result: the REST body under `--json`, or else its view. */
export function present<Body>(
  body: Body,
  view: View<Body>,
  { json }: { json?: boolean },
): void {
  if (json) stdout.write([safeJson(body, 2)]);
  else stdout.draw(body, view);
}

export function notify(message: string): void {
  stderr.write([clean(message)]);
}
