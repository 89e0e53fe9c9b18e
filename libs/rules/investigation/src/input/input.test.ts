import { StepBody } from '@inquest/contracts';
import { check } from '@inquest/input';
import { describe, expect, it } from '@jest/globals';
import { draftStep } from './draft';
import { excerpt, fileRange } from './files';
import { stepFromWords } from './flags';
import { namedModel } from './named-model';

const STEP = ['--step', 'Why?', '--findings', '-v shows nothing'];
const BODY = { step: 'Why?', findings: '-v shows nothing' };

describe('flags', () => {
  it.each([
    [['--confidence', 'Very High'], { confidence: 'very_high' }],
    [
      ['--files-checked', '["a,1.py", "b.py"]'],
      { files_checked: ['a,1.py', 'b.py'] },
    ],
    [
      ['--confidence=very-high', '--thinking-mode', 'MAX'],
      { confidence: 'very_high', thinking_mode: 'max' },
    ],
    [
      ['--files-checked', 'a b.py, c.py,', '-f', 'd.py'],
      { files_checked: ['a b.py', 'c.py', 'd.py'] },
    ],
    [
      ['--relevant-context', 'retry(job, delay), run'],
      { relevant_context: ['retry(job, delay)', 'run'] },
    ],
    [
      ['--next-step-required', '--step-number', '2'],
      { next_step_required: true, step_number: 2 },
    ],
    [['--next-step-required', 'False'], { next_step_required: false }],
    [
      ['--rival', 'A, or B', '--refute', 'h1,H2'],
      { rival: ['A, or B'], refute: ['H1', 'H2'] },
    ],
    [
      ['--issues-found', '[{"severity":"HIGH","description":"x"}]'],
      { issues_found: [{ severity: 'high', description: 'x' }] },
    ],
    [
      ['--max-tokens', '120k', '--total-steps', '1,000'],
      { max_tokens: 120_000, total_steps: 1000 },
    ],
    [
      ['-e', 'gemini'],
      { assistant_model: 'gemini', use_assistant_model: true },
    ],
    [
      ['--use-assistant-model', '--disable-expert'],
      { use_assistant_model: false },
    ],
    ...['--continuation-id', '--continue', '-c', '--session-id'].map((flag) => [
      [flag, 'x'],
      { continuation_id: 'x' },
    ]),
  ])('reads %j', (words, fields) => {
    const { value } = stepFromWords([...STEP, ...words]);
    expect(value).toEqual({ ...BODY, ...fields });
    expect(StepBody.parse(value)).toEqual(value);
  });

  it.each([
    [['--confidence', 'sure'], '--confidence must be one of exploring, low,'],
    [['--step-number', '0'], '--step-number must be a whole number from 1'],
    [['--total-steps', '2.5'], '--total-steps must be a whole number'],
    [
      ['--issues-found', '[{oops'],
      '--issues-found is not valid JSON: line 1, column 3',
    ],
    [['--issues-found', 'oops'], '--issues-found[0] must be JSON such as'],
    [['--supports', 'DNS'], "--supports[0] must be a hypothesis's id"],
    [['-c', ''], '--continuation-id must not be empty'],
    [['--hypothesis'], '--hypothesis needs a value'],
    [['--nope'], '--nope is not a flag'],
    [['stray'], '"stray" belongs to no flag'],
  ])('refuses %j by name', (words, message) => {
    expect(stepFromWords([...STEP, ...words]).refusal.message).toContain(
      message,
    );
  });

  it('requires findings, unless the step is a bare question', () => {
    expect(stepFromWords(['--step', 'Why?']).refusal.message).toBe(
      '--findings is required.',
    );
    expect(stepFromWords(['Why?']).value).toEqual({
      step: 'Why?',
      findings: 'Why?',
      next_step_required: true,
    });
  });
});

describe('a body', () => {
  it('takes JSON as agents write it', () => {
    const loose = {
      step_number: '2',
      next_step_required: 'false',
      hypothesis: null,
      session_id: 'x',
      relevant_files: 'a, b',
    };
    expect(check(StepBody, { ...BODY, ...loose }).value).toEqual({
      ...BODY,
      step_number: 2,
      next_step_required: false,
      continuation_id: 'x',
      relevant_files: ['a', 'b'],
    });
  });

  it('warns of what it kept or ignored, and of what was masked in a file that was read', () => {
    const body = {
      ...BODY,
      issues_found: [{ severity: 'urgent', description: 'x' }],
      temperature: 0.5,
    };
    const read = [{ path: 'a.py', content: 'key = "[MASKED]"', masked: 1 }];
    expect(draftStep(body, read).value.warnings.join()).toMatch(
      /"urgent".*temperature.*Masked 1 secret-looking value in a\.py/,
    );
  });

  it.each([
    [{ provider: 'claude' }, 'claude'],
    [{ provider: 'ollama', model: 'llama3:8b' }, 'ollama:llama3:8b'],
    [{ provider: 'claude', model: 'opus' }, 'claude:opus'],
    [{ provider: 'claude', model: 'claude:opus' }, 'claude:opus'],
    [{ provider: 'claude', model: 'openai:gpt-5' }, undefined],
  ])('names the model of %j', (fields, name) => {
    expect(namedModel(fields).value).toBe(name);
  });

  it.each([
    ['f:2-3', { content: 'b\r\nc' }],
    ['f:3-99', { content: 'c' }],
    ['f:4-5', { unreadable: 'the range is not within its 3 lines' }],
  ])('cuts the range %s', (typed, expected) => {
    expect(excerpt('a\r\nb\r\nc', fileRange(typed))).toEqual(expected);
  });
});
