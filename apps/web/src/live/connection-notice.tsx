import { InquestError } from '@inquest/client';
import { Fault, Notice } from '../design/notice';

/** For a page that goes on showing what it last read. */
export function ConnectionNotice({ error }: { error: Error | null }) {
  if (!(error instanceof InquestError && error.passing))
    return <Fault error={error} />;
  return (
    <Notice tone="warn">
      The connection is lost. This page catches up by itself once the gateway is
      back; on your own machine, <code>inquest up</code> starts it.
    </Notice>
  );
}
