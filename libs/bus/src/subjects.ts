import type { Call, ServiceName } from '@inquest/contracts';

export const MESSAGE_STREAM = 'INQUEST';

export const messageSubject = (receiver: ServiceName | '*'): string =>
  `inquest.messages.${receiver}`;

export const callSubject = ({ service, name }: Call): string =>
  `inquest.calls.${service}.${name}`;

/** A topic may hold a caller's own id, and so any character. */
export const noticeSubject = (topic: string): string =>
  `inquest.notices.${Buffer.from(topic).toString('base64url')}`;
