import type { ChatMessage, SessionReply } from '@inquest/contracts';
import { parseMessage, refusalReply } from '@inquest/rules/session';
import { codeSpan } from '@inquest/text';

/** A command as a session takes it. Any other than the two workflows' carries an ordinary message. */
export const commandText = (command: string, text: string): string =>
  parseMessage(command).kind === 'remark' ? text : `${command} ${text}`;

/** Slack's text as it was typed, with each link and mention as it is shown. */
export const fromSlackText = (text: string): string =>
  text
    .replace(
      /<(?=[@#!]|https?:|mailto:|tel:)([@#!]?)([^<>|]*)(?:\|([^<>]*))?>/g,
      (_, ...groups) => {
        const [sign, target, label] = groups as [string, string, string?];
        if (sign)
          return `${sign === '#' ? '#' : '@'}${label?.replace(/^@/, '') || target}`;
        return label && !target.endsWith(label)
          ? `${label} (${target})`
          : (label ?? target);
      },
    )
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');

/** Whether it would pause, answer, end or ask about the session's latest run. */
export function concernsLatestRun(text: string): boolean {
  const said = parseMessage(text);
  return said.kind === 'plan'
    ? said.control === 'cancel' || said.control === 'resume'
    : said.kind === 'remark';
}

export const EARLIER_RUN = refusalReply(
  'That belongs to an earlier run, so nothing was done. Write in the channel itself to reach the latest one.',
);

export const unmappedReply = ({
  type,
  channel_id,
}: ChatMessage['place']): SessionReply =>
  refusalReply(
    `This channel has no workspace. The operator can add ${codeSpan(`${type}: ${channel_id}`)} to the file that \`INQUEST_INTEGRATIONS\` names.`,
  );
