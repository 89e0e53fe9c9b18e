import { skipToken, useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import type { Change } from '../access/use-unsent';

export interface LiveFields {
  live: { workspace_id?: string; names: string };
}

/** The workspace's saved live sources, until others are chosen. A choice holds for its workspace alone. */
export function useLiveChoice(
  { live }: Partial<LiveFields>,
  change: Change<LiveFields>,
  workspace_id: string | undefined,
) {
  const { client } = useGateway();
  const { data: config } = useQuery({
    queryKey: ['config', workspace_id],
    queryFn: workspace_id
      ? () => client.workspaces.config(workspace_id)
      : skipToken,
  });
  const chosen = live?.workspace_id === workspace_id ? live?.names : undefined;
  const field = {
    workspace_id,
    value: chosen ?? config?.settings.live,
    onChange: (names: string) => change({ live: { workspace_id, names } }),
  };
  return { chosen, field };
}
