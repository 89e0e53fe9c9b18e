import type { ReactNode } from 'react';
import { Line } from '../text/line';
import { ToneIcon, type Tone } from './badge';

export const Notice = (props: { tone: Tone; children: ReactNode }) => (
  <div
    className="notice"
    data-tone={props.tone}
    role={props.tone === 'bad' ? 'alert' : 'status'}
  >
    <ToneIcon tone={props.tone} />
    <div>{props.children}</div>
  </div>
);

/** The gateway's messages already give the cause and the next step. */
export const Fault = ({ error }: { error?: Error | null }) =>
  error && (
    <Notice tone="bad">
      <Line text={error.message} />
    </Notice>
  );

export const Empty = (props: { title: string; children: ReactNode }) => (
  <div className="empty">
    <h2>{props.title}</h2>
    <p>{props.children}</p>
  </div>
);
