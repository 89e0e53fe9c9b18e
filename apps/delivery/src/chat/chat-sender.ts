import {
  jsonOrText,
  type ChatDestination,
  type ChatPlatform,
  type PostFailure,
  type RunView,
} from '@inquest/contracts';
import { chatParts, runNotice } from '@inquest/core';
import type { ChatThreads } from '@inquest/event-store';
import { networkFailure, statusFailure } from '../http';
import type { Part, Sender } from '../sender';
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

  objection(): string | undefined {
    const { missing } = this.poster;
    return (
      missing &&
      `Nothing can be posted to ${this.platform}. The operator can set ${missing}.`
    );
  }

  parts(run: RunView): string[] {
    return chatParts(this.platform, runNotice(run));
  }

  async post(
    to: ChatDestination,
    { notice, index, text }: Part,
    signal: AbortSignal,
  ): Promise<PostFailure | undefined> {
    const post = JSON.parse(text) as Post;
    const reply_to = to.only_for?.reply_to;
    const reply = reply_to && this.poster.reply(reply_to, post);
    // If its window has closed, or its uses are spent, the bot posts instead.
    if (reply && 'answer' in (await send(reply, signal))) return undefined;

    const thread_id =
      to.thread_id ??
      (index > 0 ? await this.threads.threadOf(notice.id) : undefined);
    const request = this.poster.publish({ ...to, thread_id }, post);
    const sent = await send(request, signal);
    const posted = 'answer' in sent ? this.poster.read(sent.answer) : sent;
    if ('error' in posted) return posted;
    const place = { ...to, thread_id: thread_id ?? posted.thread_id };
    if (index === 0 && place.thread_id)
      await this.threads.record(notice, place);
    return undefined;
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
    const failure = statusFailure(response);
    const remedy = REMEDIES[response.status];
    return remedy
      ? { error: `${failure.error} ${remedy}`, is_final: true }
      : failure;
  } catch (error) {
    return networkFailure(error);
  }
}
