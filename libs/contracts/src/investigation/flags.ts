import { THINKING_MODES } from '../models/settings';

export interface StepFlag {
  /** Other spellings, with their dashes. */
  aliases?: string[];
  /** Its value's name in the help. Without one it is a switch. */
  value?: string;
  /** Without it the flag is only there for `model-chorus` command lines, and is not listed. */
  help?: string;
}

/** A step's flags, for every front end. Each is its name here with dashes: `--step-number`. */
export const STEP_FLAGS = {
  step: { value: 'text', help: 'what this step looks into (required)' },
  findings: { value: 'text', help: 'what it found (required)' },
  continuation_id: {
    aliases: ['-c', '--continue', '--session-id'],
    value: 'id',
    help: 'the investigation to add it to (default: a new one)',
  },
  next_step_required: { help: 'more steps follow; without it, this concludes' },
  step_number: { value: 'n', help: 'from 1 (default: the next)' },
  total_steps: { value: 'n', help: 'an estimate, which may change' },
  hypothesis: { value: 'text', help: 'the working theory, or the id of one' },
  confidence: {
    value: 'level',
    help: 'in that theory, from exploring to certain',
  },
  rival: { value: 'text', help: 'another theory, alive beside it' },
  supports: { value: 'ids', help: 'the findings count for these hypotheses' },
  contradicts: { value: 'ids', help: 'they count against these' },
  refute: { value: 'ids', help: 'they rule these out' },
  files_checked: {
    aliases: ['-f', '--files'],
    value: 'paths',
    help: 'shown to the model: A,B or PATH:START-END',
  },
  relevant_files: { value: 'paths', help: 'named to the model, never shown' },
  relevant_context: { value: 'names', help: 'the functions involved' },
  issues_found: {
    value: 'json',
    help: '[{"severity": "high", "description": "…"}]',
  },
  problem_context: {
    aliases: ['--system'],
    value: 'text',
    help: 'background for the model',
  },
  focus_areas: { value: 'names', help: 'what the model should dwell on' },
  no_mask: { help: 'store and send secret-looking values as they are' },
  provider: {
    aliases: ['-p'],
    value: 'name',
    help: 'claude, gemini, codex, cursor-agent or another connection',
  },
  model: { aliases: ['-m'], value: 'id', help: 'CONNECTION:MODEL' },
  thinking_mode: {
    value: 'mode',
    help: `${THINKING_MODES.join(', ')} (default: medium)`,
  },
  use_assistant_model: { help: 'have the step reviewed independently' },
  assistant_model: {
    value: 'id',
    help: 'the reviewer (default: INQUEST_ASSISTANT_MODEL, or the same model)',
  },
  max_tokens: { value: 'n', help: 'a limit for the whole investigation' },
  expert: { aliases: ['-e'], value: 'id' },
  no_use_assistant_model: { aliases: ['--disable-expert'] },
  temperature: { aliases: ['-t'], value: 'n' },
  skip_provider_check: {},
} satisfies Record<string, StepFlag>;

export type StepFlagName = keyof typeof STEP_FLAGS;

export const flagOf = (name: string): string =>
  `--${name.replaceAll('_', '-')}`;
