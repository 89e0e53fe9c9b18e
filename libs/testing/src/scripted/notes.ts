import { sectionsOf, type Prompt } from './prompt';

/** One note for each accepted claim. */
export function notes(prompt: Prompt): object {
  const [shown = ''] = sectionsOf(prompt.text, 'Accepted claims');
  const claims = shown
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as { id: string; text: string });
  return {
    notes: claims.map(({ id, text }) => ({
      text: `Noted: ${text}`,
      claim_ids: [id],
    })),
  };
}
