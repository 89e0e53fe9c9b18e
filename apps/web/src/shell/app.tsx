import {
  MutationCache,
  QueryCache,
  QueryClient,
  QueryClientProvider,
} from '@tanstack/react-query';
import { useState } from 'react';
import { isRefusal, TOKEN } from '../access/gateway';
import { SignIn } from '../access/sign-in';
import { SignedIn } from '../access/signed-in';
import { store, useStored } from '../browser/storage';
import { Page } from './page';
import { TopBar } from './top-bar';

const ENDED = new Error('Your sign-in has ended. Sign in again to go on.');

export function App({ link_fault }: { link_fault?: Error }) {
  const [token] = useStored(TOKEN);
  const [fault, setFault] = useState(token ? undefined : link_fault);
  // Keyed, so that nothing read under one sign-in is shown under the next.
  return <Visit key={token} token={token} fault={fault} onEnd={setFault} />;
}

function Visit(props: {
  token: string;
  fault?: Error;
  onEnd: (fault?: Error) => void;
}) {
  const { token, fault, onEnd } = props;
  const [queries] = useState(() =>
    queryClient((error) => {
      if (!token || !isRefusal(error, 'unauthorized')) return;
      onEnd(ENDED);
      store(TOKEN, '');
    }),
  );
  return (
    <QueryClientProvider client={queries}>
      {token ? (
        <SignedIn token={token}>
          <TopBar onSignOut={onEnd} />
          <Page />
        </SignedIn>
      ) : (
        <SignIn fault={fault} />
      )}
    </QueryClientProvider>
  );
}

function queryClient(onError: (error: Error) => void): QueryClient {
  // The client retries by itself, and a local gateway is there without a network.
  const policy = { retry: false, networkMode: 'always' } as const;
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: { queries: policy, mutations: policy },
  });
}
