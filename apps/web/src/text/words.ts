import { counted } from '@inquest/text';

export function sentenceCase(name: string): string {
  const words = name.replace(/\B[A-Z]/g, ' $&').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

const moments = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'short',
});

export const moment = (timestamp: string): string =>
  moments.format(new Date(timestamp));

export function ago(then_ms: number, now_ms: number): string {
  const minutes = Math.floor((now_ms - then_ms) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${counted(minutes, 'minute')} ago`;
  return `on ${moments.format(then_ms)}`;
}
