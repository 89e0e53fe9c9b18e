import type { ChatMessage, RunView, SessionReply } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  choiceCommand,
  paragraphs,
  parseMessage,
  quoted,
  withWarnings,
} from '@inquest/rules/session';
import { codeSpan, inertLine } from '@inquest/text';

/** Something to post, on any platform. */
export interface ChatNotice {
  markdown: string;
  /** A pause's choices. A platform sends `id` back when one is pressed. */
  buttons: { id: string; name: string; label: string }[];
}

/** What pressing a button says, and to which run. */
export function pressed(id: string): Pick<ChatMessage, 'text' | 'run_id'> {
  const [run_id, name = ''] = id.split(' ');
  return { run_id, text: choiceCommand(name) };
}

/** The run's report, or its pause if it has none. */
export function runNotice({ id, report, pause }: RunView): ChatNotice {
  if (report) return { markdown: report.display_text, buttons: [] };
  const { message, choices } = present(pause ?? undefined, 'the pause');
  return {
    markdown: `Run ${codeSpan(id)} is paused. ${inertLine(message)}`,
    buttons: choices.map((each) => ({ ...each, id: `${id} ${each.name}` })),
  };
}

/** What a channel would want to see. All else is for the author alone. */
export const isForAll = ({ kind }: SessionReply): boolean =>
  kind === 'started' || kind === 'answer';

export const replyNotice = (
  { text, warnings }: ChatMessage,
  reply: SessionReply,
): ChatNotice => ({
  markdown: withWarnings({ ...reply, text: replyText(text, reply) }, warnings)
    .text,
  buttons: [],
});

function replyText(asked: string, reply: SessionReply): string {
  // No platform shows the channel a slash command, so an answer comes with its question.
  if (reply.kind === 'answer') return paragraphs(quoted(asked), reply.text);
  const said = parseMessage(asked);
  const command = said.kind === 'plan' ? said : undefined;
  if (reply.kind !== 'status' || command?.control === 'status')
    return reply.text;
  // The run posts its own pauses and report, which nobody needs twice.
  if (reply.report_id)
    return 'The run has ended. `/deep-planning --status` shows its report.';
  if (reply.choices)
    return 'The run is paused. Its choices are in the channel.';
  return command && !command.control && !reply.run_id
    ? `${reply.text} Mention me in it, or send it with \`/inquest\`.`
    : reply.text;
}
