import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { useStored } from '../browser/storage';
import { Loaded } from '../design/loaded';
import { clientWith, GatewayContext, PROFILE } from './gateway';

export function SignedIn(props: { token: string; children: ReactNode }) {
  const { token, children } = props;
  const client = useMemo(() => clientWith(token), [token]);
  const [profile] = useStored(PROFILE);
  const me = useQuery({
    queryKey: ['me'],
    queryFn: () => client.access.me(),
    staleTime: Infinity,
  });
  return (
    <Loaded query={me}>
      {(caller) => (
        <GatewayContext
          value={{
            client,
            actor: caller.actor,
            can_write: caller.scope !== 'read',
            profile_id: profile || undefined,
          }}
        >
          {children}
        </GatewayContext>
      )}
    </Loaded>
  );
}
