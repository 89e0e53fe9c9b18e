import {
  CONFIDENCE_MEANINGS,
  type ModelBinding,
  type Refusal,
  type StepEntry,
} from '@inquest/contracts';
import type { Checked } from '@inquest/input';
import { BYTES_PER_TOKEN, fixedTokens } from '@inquest/rules/attempt';
import { bullets, counted } from '@inquest/text';
import { hypothesesOf } from '../challenge/record';
import { verdictsPart } from '../challenge/wording';
import { tooLarge } from '../input/files';
import {
  currentEntries,
  openingQuestion,
  through,
  type Investigation,
} from '../state';
import analysis from './analysis.md';
import { fitHistory } from './history';
import review from './review.md';
import {
  bytesOf,
  filePart,
  hypothesesPart,
  questionPart,
  thisStepPart,
  type Part,
  type Task,
} from './sections';

const MAX_OUTPUT_TOKENS = 4096;
/** The JSON around the system prompt and the one message. */
const ENVELOPE_BYTES = 64;

export interface StepPrompt {
  system: string;
  parts: Part[];
  max_output_tokens: number;
  warnings: string[];
}

function systemPrompt(task: Task): string {
  const levels = Object.entries(CONFIDENCE_MEANINGS).map(
    ([level, meaning]) => `${level}: ${meaning}`,
  );
  return `${{ analysis, review }[task]}\nThe levels of confidence:\n\n${bullets(levels)}`;
}

/** All that a model is told about a step, within the allowance and its context. */
export function composePrompt(
  whole: Investigation,
  entry: StepEntry,
  {
    task,
    model,
    history_tokens,
  }: { task: Task; model: ModelBinding; history_tokens: number },
): Checked<StepPrompt> {
  const investigation = through(whole, entry);
  const entries = currentEntries(investigation);
  const [opening] = entries;
  const hypotheses = hypothesesOf(investigation);
  const { step } = entry;

  const system = systemPrompt(task);
  const question = questionPart(openingQuestion(investigation));
  const closing = [
    hypothesesPart(hypotheses, task),
    ...verdictsPart(hypotheses, step.refutes),
    thisStepPart(step, task, entry === opening, model.thinking_mode),
    ...step.files.map(filePart),
  ];
  const max_output_tokens = Math.floor(
    Math.min(MAX_OUTPUT_TOKENS, model.context_tokens / 4),
  );
  const room_bytes =
    (model.context_tokens - fixedTokens(model, max_output_tokens)) *
      BYTES_PER_TOKEN -
    ENVELOPE_BYTES -
    bytesOf([system, question, ...closing]);
  const history = fitHistory({
    task,
    earlier: entries.filter((other) => other !== entry),
    opening,
    shown_paths: step.files.map(({ path }) => path),
    allowance_bytes: history_tokens * BYTES_PER_TOKEN,
    room_bytes,
  });
  if (room_bytes < 0 || !history) return { refusal: doesNotFit(entry, model) };
  // What changes least comes first, where a provider can cache it.
  const parts = [question, ...history.parts, ...closing];
  return {
    value: { system, parts, max_output_tokens, warnings: history.warnings },
  };
}

function doesNotFit({ step }: StepEntry, model: ModelBinding): Refusal {
  const context = `the context of ${model.name} (${counted(model.context_tokens, 'token')})`;
  const [largest] = step.files.toSorted(
    (a, b) => b.content.length - a.content.length,
  );
  if (largest && largest.content.length > step.findings.length)
    return tooLarge(`With ${largest.path}, this step does not fit ${context}.`);
  return {
    code: 'too_large',
    field: 'findings',
    message: `This step does not fit ${context}. Shorten its findings, or choose a larger model.`,
  };
}
