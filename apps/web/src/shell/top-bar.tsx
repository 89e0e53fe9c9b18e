import { useMutation } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import { forgetAll } from '../browser/storage';
import { Badge } from '../design/badge';
import { Brand } from './brand';

export function TopBar() {
  const { client, can_write } = useGateway();
  const signOut = useMutation({
    mutationFn: () => client.access.signOut(),
    onSettled: forgetAll,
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
          Sign out
        </button>
      </nav>
    </header>
  );
}
