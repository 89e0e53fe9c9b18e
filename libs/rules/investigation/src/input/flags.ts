import {
  flagOf,
  isBooleanWord,
  jsonOrText,
  splitList,
  STEP_FLAGS,
  StepBody,
  type Refusal,
  type StepFlag,
  type StepFlagName,
} from '@inquest/contracts';
import { check, invalid, readJson, type Checked } from '@inquest/input';
import { abridge } from '@inquest/text';

/** Each flag's values in the order typed. A switch may have just one, or `true` for none. */
export type StepFlagValues = Partial<
  Record<StepFlagName, string[] | string | true>
>;

const valuesOf = (given: string[] | string | true) =>
  [given].flat().map(String);

const FLAGS = Object.entries(STEP_FLAGS) as [StepFlagName, StepFlag][];

/** The flags that add up when repeated, with the items in one value. Of any other, the last counts. */
const ITEMS: Partial<Record<string, (value: string) => unknown>> = {
  rival: String,
  supports: splitList,
  contradicts: splitList,
  refute: splitList,
  files_checked: splitList,
  relevant_files: splitList,
  relevant_context: splitList,
  focus_areas: splitList,
  issues_found: jsonOrText,
};

/** A step from a command line's words, for a front end with no parser of its own. */
export function stepFromWords(words: readonly string[]): Checked<StepBody> {
  const values: Partial<Record<StepFlagName, string[]>> = {};
  const bare: string[] = [];
  const rest = [...words];
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, typed, attached] =
      /^(--?[a-z][\w-]*)(?:=([^]*))?$/i.exec(word) ?? [];
    if (!typed) {
      bare.push(word);
      continue;
    }
    const [name, flag] =
      FLAGS.find(([name, { aliases = [] }]) =>
        [flagOf(name), ...aliases].includes(typed),
      ) ?? [];
    if (!name || !flag)
      return invalid(
        typed,
        `${abridge(typed, 50)} is not a flag of thinkdeep.`,
      );
    const takesNext = flag.value || isBooleanWord(rest[0] ?? '');
    const value = attached ?? (takesNext ? rest.shift() : 'true');
    if (value === undefined) return invalid(name, `${typed} needs a value.`);
    (values[name] ??= []).push(value);
  }
  return stepFromFlags(values, bare);
}

/** A step from its flags and bare words, which outrank the fields of `base`. */
export function stepFromFlags(
  flags: StepFlagValues,
  bare: readonly string[],
  base: object = {},
): Checked<StepBody> {
  const { expert, no_use_assistant_model, skip_provider_check, ...plain } =
    flags;
  const question = bare.join(' ');
  if (question && (flags.step ?? 'step' in base)) {
    return invalid(
      'step',
      `"${abridge(question, 50)}" belongs to no flag. Put quotes around a value that has spaces.`,
    );
  }
  for (const typed of valuesOf(flags.issues_found ?? [])) {
    const read = readJson(typed);
    if ('problem' in read && /^\s*[[{]/.test(typed))
      return invalid(
        'issues_found',
        `--issues-found is not valid JSON: ${read.problem}.`,
      );
  }
  const fields = Object.entries(plain).map(([name, given]) => {
    const values = valuesOf(given);
    const itemsOf = ITEMS[name];
    return [
      name,
      itemsOf ? values.flatMap((value) => itemsOf(value)) : values.at(-1),
    ] as const;
  });
  const checked = check(StepBody, {
    // A bare question is all that its step has to say, and concludes nothing.
    ...(question && {
      step: question,
      findings: question,
      next_step_required: true,
    }),
    ...base,
    ...(expert && {
      assistant_model: valuesOf(expert).at(-1),
      use_assistant_model: true,
    }),
    ...Object.fromEntries(fields),
    ...(no_use_assistant_model && { use_assistant_model: false }),
  });
  return 'refusal' in checked
    ? { refusal: namingFlag(checked.refusal) }
    : checked;
}

/** The refusal of a step, with the field at fault spelled as its flag. */
export function namingFlag(refusal: Refusal): Refusal {
  const { field = '', message } = refusal;
  const name = field.replace(/[.[].*/, '');
  return Object.hasOwn(STEP_FLAGS, name) && message.startsWith(field)
    ? { ...refusal, message: flagOf(name) + message.slice(name.length) }
    : refusal;
}
