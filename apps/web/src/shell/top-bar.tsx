import { useMutation } from '@tanstack/react-query';
import { isRefusal, useGateway } from '../access/gateway';
import { forgetAll } from '../browser/storage';
import { Badge } from '../design/badge';
import { withinDeadline } from '../live/deadline';
import { Brand } from './brand';

const notWithdrawn = ({ message }: Error) =>
  new Error(
    `This browser has forgotten your sign-in, but the gateway could not withdraw it, so it is valid until it expires. ${message}`,
  );

export function TopBar(props: { onSignOut: (fault?: Error) => void }) {
  const { client, can_write } = useGateway();
  const signOut = useMutation({
    mutationFn: () => withinDeadline(() => client.access.signOut()),
    // The browser may be shared, so it forgets the token whether or not the gateway was told.
    onSettled(_, error) {
      const hasEnded = !error || isRefusal(error, 'unauthorized');
      props.onSignOut(hasEnded ? undefined : notWithdrawn(error));
      forgetAll();
    },
  });
  return (
    <header className="top-bar">
      <Brand />
      {!can_write && <Badge status="read_only" />}
      <nav className="row push">
        <a className="button quiet" href="#/">
          Activity
        </a>
        <button className="button quiet" onClick={() => signOut.mutate()}>
          {signOut.isPending ? 'Signing out…' : 'Sign out'}
        </button>
      </nav>
    </header>
  );
}
