import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useRoute } from '../browser/route';
import { Form } from '../design/form';
import { Fault } from '../design/notice';
import { Brand } from '../shell/brand';
import { signInWithKey } from './gateway';

export function SignIn({ fault }: { fault?: Error }) {
  const route = useRoute();
  const [key, setKey] = useState('');
  const signIn = useMutation({
    async mutationFn() {
      // Anything else would not arrive as one bearer token.
      if (!/^[!-~]+$/.test(key.trim()))
        throw new Error('That is not an API key. Copy it again, and paste it.');
      await signInWithKey(key.trim());
    },
  });
  const hasId = route?.page === 'runs' || route?.page === 'investigations';

  return (
    <main className="sign-in">
      <title>Sign in · inquest</title>
      <Brand />
      <div className="card padded stack">
        <h1>Sign in</h1>
        <Fault error={signIn.isIdle ? fault : signIn.error} />
        <p className="muted">On your own machine, this signs you in:</p>
        <pre>inquest open{hasId && ` ${route.id.replace(/[^\w-]/g, '')}`}</pre>
        <Form className="stack" action={signIn}>
          <label className="field">
            Or paste an API key
            <input
              type="password"
              autoComplete="off"
              autoFocus
              required
              value={key}
              onChange={({ target }) => setKey(target.value)}
            />
          </label>
          <button className="button primary">Sign in</button>
        </Form>
        <p className="hint">
          The key is exchanged for a token that expires, and is not stored.
        </p>
      </div>
    </main>
  );
}
