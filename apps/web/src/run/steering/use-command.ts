import type { RunView } from '@inquest/contracts';
import { useMutation } from '@tanstack/react-query';
import { useRefresh } from '../../live/use-live';

/** Sends a command to a run, and stays pending until the page shows its effect. */
export function useCommand<Input = void>(
  send: (input: Input) => Promise<RunView>,
  onDone?: (run: RunView) => void,
) {
  const refresh = useRefresh();
  return useMutation({
    mutationFn: send,
    async onSuccess(run) {
      onDone?.(run);
      await refresh(run.id);
    },
  });
}
