import {
  jsonOrText,
  type ChatDestination,
  type ChatPlatform,
  type PostFailure,
  type RunView,
} from '@inquest/contracts';
import type { ChatThreads } from '@inquest/event-store';
import { chatParts, runNotice } from '@inquest/rules/chat';
import { inertLine } from '@inquest/text';
import { networkFailure, statusFailure } from '../post-failures';
import { Sender, type Part } from '../sender';
import type { JsonRequest, Post, Poster } from './poster';

const REMEDIES: Record<number, string> = {
  401: "Check the bot's token.",
  403: 'Add the bot to the channel, with the right to post.',
  404: "Check the channel's id.",
};

/** Posts to one chat platform. A notice's first part begins a thread for the rest. */
export class ChatSender implements Sender<ChatDestination> {
  constructor(
    private readonly platform: ChatPlatform,
    private readonly poster: Poster,
    private readonly threads: ChatThreads,
  ) {}

  /** A reply to a command needs no bot. */
  objection({ reply_to }: ChatDestination): string | undefined {
    return reply_to ? undefined : this.lacksBot();
  }

  parts(run: RunView): string[] {
    return chatParts(this.platform, runNotice(run));
  }

  async post(
    to: ChatDestination,
    part: Part,
    signal: AbortSignal,
  ): Promise<PostFailure | undefined> {
    if (to.only_for) {
      const failure = await this.reply(to, [part.text], signal);
      // Only once its window has closed, or its uses are spent, does the bot post instead.
      return failure?.is_final ? this.publish(to, part, signal) : failure;
    }
    const failure = await this.publish(to, part, signal);
    if (!failure?.is_final) return failure;
    // The author at least can be told why the channel gets nothing.
    const markdown = `I cannot post in this channel. ${inertLine(failure.error)}`;
    const cause =
      part.index === 0
        ? chatParts(this.platform, { markdown, buttons: [] })
        : [];
    return (await this.reply(to, [...cause, part.text], signal)) && failure;
  }

  /** To the author alone, by way of their command. */
  private async reply(
    { reply_to }: ChatDestination,
    texts: string[],
    signal: AbortSignal,
  ): Promise<PostFailure | undefined> {
    for (const text of texts) {
      const request =
        reply_to && this.poster.reply(reply_to, JSON.parse(text) as Post);
      if (!request)
        return { error: 'There is no command to reply to.', is_final: true };
      const sent = await send(request, signal);
      if ('error' in sent) return sent;
    }
    return undefined;
  }

  private async publish(
    to: ChatDestination,
    { notice, index, text }: Part,
    signal: AbortSignal,
  ): Promise<PostFailure | undefined> {
    const error = this.lacksBot();
    if (error) return { error, is_final: true };
    const thread_id =
      to.thread_id ??
      (index > 0 ? await this.threads.threadOf(notice.id) : undefined);
    const request = this.poster.publish(
      { ...to, thread_id },
      JSON.parse(text) as Post,
    );
    const sent = await send(request, signal);
    const posted = 'answer' in sent ? this.poster.read(sent.answer) : sent;
    if ('error' in posted) return posted;
    const place = { ...to, thread_id: thread_id ?? posted.thread_id };
    if (index === 0 && place.thread_id)
      await this.threads.record(
        { ...notice, scope: to.run_id ?? notice.scope },
        place,
      );
    return undefined;
  }

  private lacksBot(): string | undefined {
    const { missing } = this.poster;
    return (
      missing &&
      `Nothing can be posted to ${this.platform}. The operator can set ${missing}.`
    );
  }
}

async function send(
  { url, headers, body }: JsonRequest,
  signal: AbortSignal,
): Promise<{ answer: unknown } | PostFailure> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json; charset=utf-8',
        ...headers,
      },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal,
    });
    const answer = jsonOrText(await response.text());
    if (response.ok) return { answer };
    const { status } = response;
    const failure = statusFailure(response);
    return {
      ...failure,
      error: `${failure.error} ${REMEDIES[status] ?? ''}`.trim(),
      is_final:
        status >= 400 && status < 500 && status !== 408 && status !== 429,
    };
  } catch (error) {
    return networkFailure(error);
  }
}
