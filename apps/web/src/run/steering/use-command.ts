import type { RunView } from '@inquest/contracts';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { liveKey } from '../../live/use-live';

/** Sends a command to a run, and stays pending until the page shows its effect. */
export function useCommand<Input = void>(
  send: (input: Input) => Promise<RunView>,
  onDone?: (run: RunView) => void,
) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: send,
    async onSuccess(run) {
      onDone?.(run);
      await queries.invalidateQueries({ queryKey: liveKey(run.id) });
    },
  });
}
