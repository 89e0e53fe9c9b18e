import type {
  Attachment,
  ConfigView,
  ModelCatalog,
  SessionReply,
} from '@inquest/contracts';
import { runSpecOf, type Run } from '@inquest/rules/run';
import { modelsOnOffer, settingRows } from '@inquest/rules/workspace';
import {
  abridge,
  bullets,
  codeSpan,
  counted,
  cutToFit,
  fenced,
  printable,
} from '@inquest/text';
import help from './help.md';

const QUOTED_CHARACTERS = 500;
const MAX_MODELS_NAMED = 30;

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

export function modelsNote(catalog: ModelCatalog): string {
  const ids = modelsOnOffer(catalog);
  const named = ids.slice(0, MAX_MODELS_NAMED).map(codeSpan).join(', ');
  const more = ids.length - MAX_MODELS_NAMED;
  return `The models are ${named}${more > 0 ? ` and ${more} more` : ''}.`;
}

export const NEEDS_SETTINGS =
  'No model is set for this workspace. Choose one with `/deep-planning --configure --model NAME`.';

export function configNote({ revision, settings }: ConfigView): string {
  const rows = settingRows(settings).map(([name, value]) =>
    codeSpan(`--${name} ${value}`),
  );
  return rows.length > 0
    ? paragraphs(
        `This workspace's settings, at revision ${revision}. A run keeps those that it began with.`,
        bullets(rows),
      )
    : 'This workspace has no saved settings. Save some with `/deep-planning --configure --model NAME`.';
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
