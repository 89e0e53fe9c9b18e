import { choiceCommand, paragraphs } from '@inquest/rules/session';
import { bullets, codeSpan } from '@inquest/text';
import type { ChatNotice } from '../notice';
import { commonmark } from './commonmark';
import { render } from './render';
import { split } from './split';

const MAX_CHARACTERS = 16_383;

/** Choices are typed: a button here would call back with no signature. */
export function mattermostPosts({ markdown, buttons }: ChatNotice): object[] {
  const choices = buttons.map(
    ({ name, label }) => `${label}: ${codeSpan(choiceCommand(name))}`,
  );
  const whole = paragraphs(
    markdown,
    choices.length > 0 ? `Answer in this thread:\n\n${bullets(choices)}` : '',
  );
  return split(render(whole, commonmark), MAX_CHARACTERS).map((message) => ({
    message,
  }));
}
