import { counted } from '@inquest/text';
import type { Canvas, Paint } from './screen';

/** How this program was started, for the commands that it suggests. */
export const PROGRAM =
  process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'inquest';

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

export const command = (paint: Paint, ...words: string[]): string =>
  paint.cyan([PROGRAM, ...words.map(shellWord)].join(' '));

/** Commands take the start of an id, and a screen is narrow. A pipe gets all of it. */
export const shortId = (id: string, { edge }: Canvas): string =>
  edge < Infinity ? id.replace(/^([a-z]+-[\da-f]{8})-.*/, '$1') : id;

/** The command that does this to a run, such as `--resume`. */
export const runCommand = (flag: string, id: string, canvas: Canvas): string =>
  command(canvas.paint, 'plan', flag, '--run', shortId(id, canvas));

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function ago(timestamp: string, now_ms: number): string {
  const minutes = Math.floor((now_ms - Date.parse(timestamp)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return `${counted(Math.floor(minutes / (24 * 60)), 'day')} ago`;
}
