import type { PostOptions } from '@inquest/client';
import type { RunView } from '@inquest/contracts';
import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useSendOnce } from '../access/use-send-once';
import { Notice } from '../design/notice';
import { Line } from '../text/line';

const keyOf = (run_id: string) => ['warnings', run_id];

/** As `useSendOnce`. Only the reply has warnings, so they are kept for the page that shows its run. */
export function useSendToRun(command: string) {
  const queries = useQueryClient();
  const sendOnce = useSendOnce(command);
  return async (send: (options: PostOptions) => Promise<RunView>) => {
    const run = await sendOnce(send);
    queries.setQueryData(keyOf(run.id), run.warnings ?? []);
    return run;
  };
}

/** What the gateway said of the last text that this tab sent, such as that it masked a secret. */
export function Warnings({ run_id }: { run_id: string }) {
  const { data: warnings = [] } = useQuery<string[]>({
    queryKey: keyOf(run_id),
    queryFn: skipToken,
  });
  return (
    warnings.length > 0 && (
      <Notice tone="warn">
        <Line text={warnings.join(' ')} />
      </Notice>
    )
  );
}
