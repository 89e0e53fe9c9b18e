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
