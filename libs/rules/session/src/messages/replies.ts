import type { Attachment, SessionReply } from '@inquest/contracts';
import { runSpecOf, type Run } from '@inquest/rules/run';
import {
  abridge,
  codeSpan,
  counted,
  cutToFit,
  fenced,
  inertLine,
  printable,
} from '@inquest/text';
import help from './help.md';

const QUOTED_CHARACTERS = 500;

export const paragraphs = (...texts: (string | undefined)[]): string =>
  texts.filter(Boolean).join('\n\n');

/** A person's own words, shown back to them. */
export const quoted = (text: string): string =>
  fenced(printable(cutToFit(text, QUOTED_CHARACTERS)));

export const notice = (...texts: (string | undefined)[]): SessionReply => ({
  kind: 'notice',
  text: paragraphs(...texts),
});

export const helpReply = (): SessionReply => notice(help.trim());

export const keptNote = (problem: string): string =>
  paragraphs(
    'This problem is kept. `/deep-planning --resume` starts it once no run is under way, and takes flags such as `--model`.',
    quoted(problem),
  );

export const refusalReply = (fault: string, problem = ''): SessionReply => ({
  kind: 'refusal',
  text: paragraphs(fault, problem && keptNote(problem)),
});

/** A step is not held as a problem is, so its text goes back whole, to be mended and sent again. */
export const stepRefusal = (fault: string, typed: string): SessionReply =>
  refusalReply(
    paragraphs(
      fault,
      'Nothing was recorded. You sent:',
      fenced(printable(typed)),
    ),
  );

export function startedReply(run: Run): SessionReply {
  const { problem, settings } = runSpecOf(run);
  const names = new Set(Object.values(settings.models).map(({ name }) => name));
  const text = paragraphs(
    `Started run ${codeSpan(run.id)} with ${[...names].map(codeSpan).join(', ')}.`,
    quoted(problem),
  );
  return { kind: 'started', text, run_id: run.id };
}

export function withAttachmentsNote(
  reply: SessionReply,
  attachments: Attachment[] = [],
): SessionReply {
  if (attachments.length === 0 || reply.kind === 'ignored') return reply;
  const names = attachments.map(({ name }) =>
    codeSpan(printable(abridge(name, 80)) || 'unnamed'),
  );
  const note =
    `${counted(names.length, 'attachment')} recorded but not analysed: ${names.join(', ')}. ` +
    'An attachment cannot be a problem or a constraint. If it matters, `/deep-planning --cancel` and send its content as text.';
  return { ...reply, text: paragraphs(reply.text, note) };
}

export function withWarnings(
  reply: SessionReply,
  warnings: string[] = [],
): SessionReply {
  if (reply.kind === 'ignored') return reply;
  const lines = warnings.map(
    (each) => `Warning: ${inertLine(printable(each))}`,
  );
  return { ...reply, text: paragraphs(reply.text, ...lines) };
}
