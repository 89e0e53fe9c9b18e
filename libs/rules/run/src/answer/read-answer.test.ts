import {
  citationsOf,
  numbersIn,
  placeOf,
  textOf,
} from '@inquest/rules/evidence';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { amended } from './amendment';
import { draftOf } from './draft';
import { readAnswer } from './read-answer';

const shown = (path, start_line, end_line, fields = {}) => ({
  id: `${path}@${start_line}`,
  kind: 'file',
  path,
  start_line,
  end_line,
  file_digest: path,
  text: textOf(
    numbersIn({ start_line, end_line }).map((line) => `line ${line}`),
  ),
  ...fields,
});

const assignment = {
  candidate_id: 'N1.1',
  requirement_ids: ['R1'],
  artifacts: [
    shown('src/pay.py', 10, 20),
    shown('src/pay.py', 30, 32),
    shown('app/[id]/my page.tsx', 1, 5),
    shown('Makefile', 1, 5),
    shown('@searches/0123abcd', 1, 2, { kind: 'search' }),
  ],
};
const read = (draft, more = {}) =>
  readAnswer(draft, { ...assignment, ...more });
const placesIn = (draft) => citationsOf(read(draft).value).map(placeOf);

describe('a citation', () => {
  it.each([
    ['[src/pay.py:11-12]', ['src/pay.py:11-12']],
    ['(`src/pay.py:11`)', ['src/pay.py:11']],
    ['in ./src/pay.py:L11–L12', ['src/pay.py:11-12']],
    [
      '[pay.py:11, 14-15; :31]',
      ['src/pay.py:11', 'src/pay.py:14-15', 'src/pay.py:31'],
    ],
    ['[src/pay.py:11][Makefile:2]', ['src/pay.py:11', 'Makefile:2']],
    ['[src/pay.py:19-31]', ['src/pay.py:19-20', 'src/pay.py:30-31']],
    ['[app/[id]/my page.tsx:2]', ['app/[id]/my page.tsx:2']],
    ['[@searches/0123abcd]', ['@searches/0123abcd']],
    ['at src/pay.py:11, 3 times', ['src/pay.py:11']],
  ])('may be written %s', (written, places) =>
    expect(placesIn(`It pays ${written}.`)).toEqual(places),
  );

  it('gets its quote from the file, and stands where its fact does', () => {
    expect(read('It pays [src/pay.py:11-12], once.').value).toMatchObject({
      answer: 'It pays (`src/pay.py:11-12`), once. [C1]',
      claims: [
        {
          text: 'It pays, once.',
          citations: [
            { quote: 'line 11\nline 12', artifact_id: 'src/pay.py@10' },
          ],
        },
      ],
    });
  });

  it('goes before the full stop', () =>
    expect(read('It pays. [src/pay.py:11] Once.').value.answer).toBe(
      'It pays (`src/pay.py:11`). [C1] Once. [C2]',
    ));

  it('is not found in code, hosts or times', () => {
    const draft =
      'At 14:00 `x[:10]` goes to localhost:5000, https://a.example.com:443/b.py:1 and 10.0.0.1:80 [src/pay.py:11].\n```\nother.py:3\n```';
    expect(read(draft).value.claims).toEqual([
      expect.not.objectContaining({ objection: expect.anything() }),
    ]);
    expect(placesIn(draft)).toEqual(['src/pay.py:11']);
  });

  it('is marked if nobody was shown its lines, and an invented id is dropped', () => {
    expect(
      read('A [src/pay.py:11]. B [src/pay.py:99]. C in `made/up.py:3` [C9].')
        .value,
    ).toMatchObject({
      answer:
        'A (`src/pay.py:11`). [C1] B (`src/pay.py:99` [unchecked]). [C2] C in `made/up.py:3` [unchecked]. [C3]',
      claims: [
        {},
        { citations: [], objection: expect.stringContaining('src/pay.py:99') },
        { citations: [] },
      ],
    });
  });
});

const RICH = `No. It retries twice, e.g. \`Pay.go\` [src/pay.py:11]. Then it stops. [src/pay.py:12] So raise the limit.

## Limits [R2]

There are two:
- **One** is hard
  wrapped [src/pay.py:13].

| Name | Value |
| --- | --- |
| a. B | 3 [src/pay.py:14] |

## Plan
Step 1: Add a flag [src/pay.py:15]. Done when: it parses. Risk: low.
**Step 2:** Use it [Makefile:1].
- Done when: tests pass.
- After: 1
Assumption: One region.
Open: The proxy.
Unresolved R1: The vendor's side.`;
const PLAN = { requirement_ids: ['R1', 'R2'], needs_steps: true };

describe('an answer', () => {
  it('is divided into claims, steps and remarks', () => {
    const { claims, ...candidate } = read(RICH, PLAN).value;
    expect(
      claims
        .slice(0, 5)
        .map(({ text, requirement_ids }) => `${requirement_ids} ${text}`),
    ).toEqual([
      'R1,R2 No. It retries twice, e.g. `Pay.go`.',
      'R1,R2 Then it stops.',
      'R1,R2 So raise the limit.',
      'R2 **One** is hard wrapped.',
      'R2 | a. B | 3',
    ]);
    expect(candidate).toMatchObject({
      answer: expect.stringMatching(
        /\| a\. B \| 3 \(`src\/pay\.py:14`\) \[C5\] \|$/,
      ),
      steps: [
        {
          id: 'S1',
          action: 'Add a flag (`src/pay.py:15`).',
          files: ['src/pay.py'],
          done_when: 'it parses.',
          risk: 'low.',
          claim_ids: ['C6'],
        },
        { id: 'S2', done_when: 'tests pass.', depends_on: ['S1'] },
      ],
      assumptions: ['One region.'],
      open_points: ['The proxy.'],
      unresolved: [{ requirement_id: 'R1' }],
    });
  });

  it('is the same once it has been shown and read again', () => {
    const once = read(draftOf(read(RICH, PLAN).value), PLAN).value;
    expect(once.answer).toBe(read(RICH, PLAN).value.answer);
    expect(read(draftOf(once), PLAN).value).toEqual(once);
  });

  it('keeps a place in a sentence that needs it', () => {
    const { answer, claims } = read(
      'It is set in [src/pay.py:11]. It is thin [src/pay.py:12].',
    ).value;
    expect(answer).toBe(
      'It is set in `src/pay.py:11`. [C1] It is thin (`src/pay.py:12`). [C2]',
    );
    expect(claims[0].text).toBe('It is set in `src/pay.py:11`.');
  });

  it('takes a stance only on evidence', () => {
    const { claims } = read(
      'A [src/pay.py:11] [contradicts R2]. B [supports R1].',
      { requirement_ids: ['R1', 'R2'], needs_stances: true },
    ).value;
    expect(claims).toMatchObject([
      { stance: 'contradicts', requirement_ids: ['R2'] },
      { stance: 'neutral' },
    ]);
  });

  it.each([
    [/cites no lines/, 'I would rather not.', {}],
    [/src\/pay\.py:99, which no agent/, 'A [src/pay.py:99].', {}],
    [
      /Nothing is tagged \[R2\]/,
      'A [src/pay.py:11] [R1].',
      { requirement_ids: ['R1', 'R2'] },
    ],
    [/asks for a plan/, 'A [src/pay.py:11].', { needs_steps: true }],
    [/has a stance/, 'A [src/pay.py:11].', { needs_stances: true }],
  ])('is refused with %s', (fault, draft, more) =>
    expect(read(draft, more).fault).toMatch(fault),
  );

  it('quotes only what was shown, whatever is written', () => {
    const piece = fc.constantFrom(
      '[src/pay.py:11]',
      ':',
      '9',
      '-',
      '`',
      '```',
      '\n',
      '. ',
      '[',
      ']',
      '(',
      '|',
      ' ',
      '[C1]',
      '[R1]',
      'Step 1: ',
      'Open: ',
      '\uE000',
      'a.py',
      '- ',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
        const { value } = read(`A [Makefile:1].\n${pieces.join('')}`);
        for (const { quote, start_line } of citationsOf(value))
          expect(quote.split('\n')[0]).toBe(`line ${start_line}`);
        expect(value.answer).not.toMatch(/\uE000\d/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('an amendment', () => {
  it('changes only the claims that it names', () => {
    const reply =
      'C2: delete\nC4: **One** is soft [src/pay.py:16].\nAfter C4: **Two** is new [src/pay.py:17].\nC5: | a | 4 [src/pay.py:14] |\nC6: Add an option [src/pay.py:15]. Risk: none.';
    const { answer, steps, claims } = read(
      amended(read(RICH, PLAN).value, reply).value,
      PLAN,
    ).value;
    expect(answer.replaceAll('src/pay.py', '')).toBe(
      'No. It retries twice, e.g. `Pay.go` (`:11`). [C1] So raise the limit. [C2]\n\n## Limits\n\nThere are two:\n' +
        '- **One** is soft (`:16`). [C3]\n- **Two** is new (`:17`). [C4]\n\n| Name | Value |\n| --- | --- |\n| a | 4 (`:14`) [C5] |',
    );
    expect(claims[3].requirement_ids).toEqual(['R2']);
    expect(steps).toMatchObject([{ risk: 'none.' }, { depends_on: ['S1'] }]);
  });

  it.each([
    ['C2: delete', ['One is new.']],
    ['C2: Two is new [src/pay.py:17].', ['One is new.', 'Two is new.']],
  ])(
    'keeps a change when the next claim on its line gets %s',
    (next, texts) => {
      const { value } = read('- One [src/pay.py:11]. Two [src/pay.py:12].');
      const reply = `C1: One is new [src/pay.py:16].\n${next}`;
      const { claims } = read(amended(value, reply).value).value;
      expect(claims.map(({ text }) => text)).toEqual(texts);
    },
  );

  it.each([
    ['C1: Call g [src/pay.py:12].\n~~~\ng()\n~~~\nThat is all.', ['g()']],
    ['C1: Call it [src/pay.py:12].', ['f()']],
    ['After C2: Or g [src/pay.py:12].\n\n~~~\ng()\n~~~', ['f()', 'g()']],
  ])('leaves the right code after %j', (reply, code) => {
    const { value } = read(
      'Call f [src/pay.py:11]:\n\n~~~py\nf()\n~~~\n\nDone.',
    );
    const { answer } = read(amended(value, reply).value).value;
    expect(answer.match(/^\w\(\)$|That/gm)).toEqual(code);
    expect(answer).toContain('~~~\n\nDone.');
  });

  it.each(['Use this:', '## The helper', '**The helper**'])(
    'reaches the code under %j, which cites nothing',
    (caption) => {
      const { value } = read(
        `It fails [src/pay.py:11].\n\n${caption}\n\n~~~\nf()\n~~~\n\nDone.`,
      );
      const after = (reply) => read(amended(value, reply).value).value.answer;
      expect(after('C2: Instead:\n~~~\ng()\n~~~').match(/\w\(\)/g)).toEqual([
        'g()',
      ]);
      expect(after('C2: delete')).toBe(
        'It fails (`src/pay.py:11`). [C1]\n\nDone. [C2]',
      );
    },
  );

  it('may not change a claim twice', () => {
    expect(amended(read(RICH, PLAN).value, 'C1: A.\nC1: B.').fault).toMatch(
      /twice/,
    );
  });
});

it.each([
  '`Retry-After: 60` fails.',
  'Retry-After: 60 fails.',
  '`x Risk: 1` fails.',
])("takes no name of a step's detail from %s", (done_when) => {
  const step = `Step 3: Cap it [src/pay.py:15]. Done when: ${done_when} Risk: low. After: 1`;
  expect(read(`${RICH}\n${step}`, PLAN).value.steps.at(-1)).toMatchObject({
    done_when,
    risk: 'low.',
    depends_on: ['S1'],
  });
});
