import type { WorkspaceView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';

export const locationOf = ({ path, git_url, id }: WorkspaceView): string =>
  path ?? git_url ?? id;

/** The last part of its location, such as `shop`. */
export const shortNameOf = (workspace: WorkspaceView): string =>
  locationOf(workspace).replace(/^.*[/\\](?=.)/, '');

export function useWorkspaces() {
  const { client } = useGateway();
  return useQuery({
    queryKey: ['workspaces'],
    queryFn: () => client.workspaces.list({ limit: 500 }),
    select: ({ items }) => items,
  });
}
