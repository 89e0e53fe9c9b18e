import { InquestError } from '@inquest/client';
import { Fault, Notice } from '../design/notice';
import { OutOfTouch } from './deadline';

/** For a page that goes on showing what it last read. */
export function ConnectionNotice({ error }: { error: Error | null }) {
  if (error instanceof OutOfTouch)
    return (
      <Notice tone="warn">
        {error.message} This page is out of touch: it shows what it last read,
        and keeps trying.
      </Notice>
    );
  if (!(error instanceof InquestError && error.passing))
    return <Fault error={error} />;
  return (
    <Notice tone="warn">
      The connection is lost. This page catches up by itself once the gateway is
      back; on your own machine, <code>inquest up</code> starts it.
    </Notice>
  );
}
