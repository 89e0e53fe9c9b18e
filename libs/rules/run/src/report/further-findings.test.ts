import { expect, it } from '@jest/globals';
import { furtherFindings } from './further-findings';

const claims = [
  { id: 'C1', text: 'Placed.', node_id: 'N1', status: 'verified' },
  { id: 'C2', text: 'Sound.', node_id: 'N2', status: 'verified' },
  { id: 'C3', text: 'Doubted.', node_id: 'N2', status: 'provisional' },
];
const shown = (phase) =>
  furtherFindings(
    { phase, answer: 'Placed. [C1]', steps: [], claims },
    () => '',
  );

it('only counts the sound findings that an accepted answer leaves out', () => {
  expect(shown('answered')).toEqual([
    '## Further findings',
    '- Doubted.',
    '*The web view and the JSON have 1 more finding.*',
  ]);
});

it('lists them all when the answer is partial', () => {
  expect(shown('partial')).toEqual([
    '## Further findings',
    '- Sound.\n- Doubted.',
  ]);
});
