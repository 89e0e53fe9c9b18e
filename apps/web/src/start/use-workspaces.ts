import type { WorkspaceView } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';

export const locationOf = ({ path, git_url, id }: WorkspaceView): string =>
  path ?? git_url ?? id;

/** The last part of its location, such as `shop`. */
export const shortNameOf = (workspace: WorkspaceView): string =>
  locationOf(workspace).replace(/^.*[/\\](?=.)/, '');

/** Gives the id of a typed folder or git URL, and registers it if it is new. */
export function useWorkspaceOpener() {
  const { client } = useGateway();
  const { data: known = [] } = useWorkspaces();
  return async (typed: string): Promise<string> => {
    const isRemote = /^\w+:\/\/|^[\w.-]+@/.test(typed);
    const { id } =
      known.find((workspace) => locationOf(workspace) === typed) ??
      (await client.workspaces.open(
        isRemote ? { git_url: typed } : { path: typed },
      ));
    return id;
  };
}

export function useWorkspaces() {
  const { client } = useGateway();
  return useQuery({
    queryKey: ['workspaces'],
    queryFn: () => client.workspaces.list({ limit: 500 }),
    select: ({ items }) => items,
  });
}
