import { z } from 'zod';
import { MAX_STEP_FILES } from '../input-limits';
import { CONFIDENCE_LEVELS, SEVERITIES } from '../investigation/levels';
import {
  jsonOrText,
  LooseBoolean,
  looseEnum,
  looseInteger,
  looseList,
} from '../loose';
import { THINKING_MODES } from '../models/settings';
import { Name, UserText } from '../text';
import { ProfileId } from './models';

export const MAX_STEP_NUMBER = 100_000;
export const MAX_INVESTIGATION_TOKENS = 1_000_000_000;
export const MAX_HYPOTHESIS_CHARACTERS = 4000;
const MAX_ITEMS = 200;

export const StepNumber = looseInteger(1, MAX_STEP_NUMBER);

const Sentences = z
  .string()
  .trim()
  .max(MAX_HYPOTHESIS_CHARACTERS, {
    error: `must be at most ${MAX_HYPOTHESIS_CHARACTERS} characters`,
  });

const Path = z
  .string()
  .trim()
  .regex(/^[^\p{Cc}\p{Cs}]{1,4096}$/u, {
    error: 'must be a path, with no control characters',
  });

const HypothesisIds = looseList(
  z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^H\d{1,9}$/, { error: "must be a hypothesis's id, such as H1" }),
  MAX_ITEMS,
);

export const CheckedFile = z.union(
  [
    Path.meta({ description: 'PATH or PATH:START-END, in `workspace_id`.' }),
    z.strictObject({ path: Path, content: z.string() }),
    z
      .strictObject({ path: Path, unreadable: Name })
      .meta({ description: 'Why the caller skipped it. Becomes a warning.' }),
  ],
  { error: 'must be {path, content}, or a path inside the workspace' },
);
export type CheckedFile = z.infer<typeof CheckedFile>;

export const Issue = z.object(
  { severity: Name.toLowerCase(), description: Sentences },
  {
    error: `must be JSON such as {"severity": "${SEVERITIES.join('|')}", "description": "…"}`,
  },
);
export type Issue = z.infer<typeof Issue>;

/** Other `thinkdeep` tools take these. Here each only brings a warning. */
export const IGNORED_STEP_FIELDS = [
  'temperature',
  'images',
  'use_websearch',
  'backtrack_from_step',
] as const;

const ignored = z.unknown().meta({ description: 'Ignored, with a warning.' });

export const StepFields = z
  .strictObject({
    step: UserText.meta({ example: 'Why do checkouts time out?' }),
    findings: UserText.meta({ example: 'Only carts with a coupon are slow.' }),
    step_number: StepNumber,
    total_steps: StepNumber,
    next_step_required: LooseBoolean,
    continuation_id: Name.toLowerCase().meta({
      description: 'Also `session_id` or `continue`.',
    }),
    hypothesis: Sentences.meta({ description: 'A text, or a known id.' }),
    confidence: looseEnum(CONFIDENCE_LEVELS),
    rival: looseList(Sentences, 10, (text) => text.trim()),
    supports: HypothesisIds,
    contradicts: HypothesisIds,
    refute: HypothesisIds,
    files_checked: looseList(CheckedFile, MAX_STEP_FILES),
    relevant_files: looseList(Path, MAX_ITEMS),
    relevant_context: looseList(Name, MAX_ITEMS),
    issues_found: looseList(Issue, MAX_ITEMS, jsonOrText),
    problem_context: UserText,
    focus_areas: looseList(Name, MAX_ITEMS),
    no_mask: LooseBoolean,
    workspace_id: Name,
    provider: Name.toLowerCase(),
    model: Name.meta({ example: 'offline' }),
    thinking_mode: looseEnum(THINKING_MODES),
    use_assistant_model: LooseBoolean,
    assistant_model: Name,
    max_tokens: looseInteger(0, MAX_INVESTIGATION_TOKENS).meta({
      description: 'For the whole investigation, from this step on.',
    }),
    profile_id: ProfileId,
    temperature: ignored,
    images: ignored,
    use_websearch: ignored,
    backtrack_from_step: ignored,
  })
  .partial()
  .required({ step: true, findings: true });

const ID_ALIASES = ['session_id', 'continue'];

/** A null counts as left out. */
function tidy(body: unknown): unknown {
  if (typeof body !== 'object' || !body || Array.isArray(body)) return body;
  return Object.fromEntries(
    Object.entries(body)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(([name, value]: [string, unknown]) => [
        ID_ALIASES.includes(name) ? 'continuation_id' : name,
        value,
      ]),
  );
}

export const StepBody = z.preprocess(tidy, StepFields);
export type StepBody = z.infer<typeof StepBody>;
