import type { StepEntry, StepFile } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { someOf } from '../advice';
import {
  briefStepPart,
  bytesOf,
  earlierStepPart,
  filePart,
  type Part,
  type Task,
} from './sections';

const STEPS_THAT_STAY = 3;
const SHORT_CHARACTERS = 1024;
const STEPS_IN_A_BLOCK = 10;
/** For the headings, and for the note on what was left out, apart from its file names. */
const NOTE_BYTES = 400;

export interface HistoryRequest {
  task: Task;
  earlier: readonly StepEntry[];
  opening: StepEntry | undefined;
  /** This step shows these itself. */
  shown_paths: readonly string[];
  allowance_bytes: number;
  /** What the model's context has left. Unlike the allowance, nothing may pass it. */
  room_bytes: number;
}

type EarlierFile = StepFile & { step_number: number };

/** The earlier steps and files that fit. Undefined if not even the last three do, shortened. */
export function fitHistory(
  request: HistoryRequest,
): { parts: Part[]; warnings: string[] } | undefined {
  const { earlier } = request;
  if (earlier.length === 0) return { parts: [], warnings: [] };
  const files = newestFiles(request);
  const longest = files
    .map(({ path }) => path)
    .sort((a, b) => bytesOf([b]) - bytesOf([a]));
  const reserved_bytes = NOTE_BYTES + bytesOf([someOf(longest)]);
  const steps = fitSteps(request, reserved_bytes);
  if (!steps) return undefined;

  const { texts, dropped, shortened } = steps;
  let spare_bytes = dropped + shortened > 0 ? 0 : steps.spare_bytes;
  const shown: Part[] = [];
  const left_out: string[] = [];
  for (const file of files) {
    const parts = [
      `## As attached to step ${file.step_number}`,
      filePart(file),
    ];
    const bytes = file.content.length > spare_bytes ? Infinity : bytesOf(parts);
    if (bytes > spare_bytes) left_out.push(file.path);
    else {
      shown.push(...parts);
      spare_bytes -= bytes;
    }
  }

  const omissions = [
    left_out.length > 0 && `left out the text of ${someOf(left_out)}`,
    shortened > 0 && `shortened ${counted(shortened, 'earlier step')}`,
    dropped > 0 && `dropped the oldest ${counted(dropped, 'step')}`,
  ].filter(Boolean);
  const warnings =
    omissions.length > 0
      ? [`To fit the history into the prompt, inquest ${omissions.join('; ')}.`]
      : [];
  return {
    parts: [
      '# Earlier steps',
      ...inBlocks(texts, dropped),
      ...(shown.length > 0 ? ['# Files attached earlier', ...shown] : []),
      ...warnings,
    ],
    warnings,
  };
}

/** Newest first. */
function newestFiles({ earlier, shown_paths }: HistoryRequest): EarlierFile[] {
  const newest = new Map<string, EarlierFile>();
  for (const {
    step: { files, step_number },
  } of earlier.toReversed()) {
    for (const file of files) {
      if (!newest.has(file.path) && !shown_paths.includes(file.path))
        newest.set(file.path, { ...file, step_number });
    }
  }
  return [...newest.values()];
}

/** Works back from the newest, so that no more is put together than will be shown. */
function fitSteps(request: HistoryRequest, reserved_bytes: number) {
  const { task, earlier, opening } = request;
  const room_bytes = request.room_bytes - reserved_bytes;
  const allowed_bytes = Math.min(
    request.allowance_bytes - reserved_bytes,
    room_bytes,
  );
  const newest = earlier.toReversed();

  const texts = newest
    .slice(0, STEPS_THAT_STAY)
    .map((entry) => briefStepPart(entry, task));
  let used_bytes = bytesOf(texts);
  if (used_bytes > room_bytes) return undefined;
  let restored = 0;
  const restore = (entries: StepEntry[], limit_bytes: number) => {
    for (const entry of entries) {
      const text = earlierStepPart(entry, task, entry === opening);
      const extra_bytes =
        bytesOf([text]) - bytesOf(texts.slice(restored, restored + 1));
      if (used_bytes + extra_bytes > limit_bytes) return;
      used_bytes += extra_bytes;
      texts[restored++] = text;
    }
  };

  restore(newest.slice(0, STEPS_THAT_STAY), room_bytes);
  for (const entry of newest.slice(STEPS_THAT_STAY)) {
    const brief = briefStepPart(entry, task);
    const bytes = bytesOf([brief]);
    if (used_bytes + bytes > allowed_bytes) break;
    used_bytes += bytes;
    texts.push(brief);
  }
  const dropped = earlier.length - texts.length;
  if (dropped === 0) restore(newest.slice(restored), allowed_bytes);
  return {
    texts: texts.toReversed(),
    dropped,
    shortened: texts.length - restored,
    spare_bytes: allowed_bytes - used_bytes,
  };
}

/**
 * Joins short texts by fixed runs of steps. A short part is stored with every prompt, whereas a
 * block, which seldom changes, is stored once.
 */
function inBlocks(texts: readonly string[], first_position: number): string[] {
  const blocks = new Map<string, string[]>();
  let long_count = 0;
  texts.forEach((text, index) => {
    const isLong = text.length > SHORT_CHARACTERS;
    if (isLong) long_count++;
    const run = Math.floor((first_position + index) / STEPS_IN_A_BLOCK);
    const key = `${long_count} ${isLong ? 'alone' : run}`;
    blocks.set(key, [...(blocks.get(key) ?? []), text]);
  });
  return [...blocks.values()].map((block) => block.join('\n\n'));
}
