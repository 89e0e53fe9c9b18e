import { store } from '../browser/storage';
import { isRefusal, PROFILE, signInWithCode } from './gateway';

const parameters = () => new URLSearchParams(location.hash.split('?')[1]);

export const hasSignInLink = (): boolean => parameters().has('code');

/** Signs in by the link from `inquest open`, if the page was opened with one. Gives what went wrong. */
export async function followSignInLink(): Promise<Error | undefined> {
  const link = parameters();
  const code = link.get('code');
  if (!code) return undefined;
  history.replaceState(null, '', location.hash.split('?')[0]);
  try {
    await signInWithCode(code);
    store(PROFILE, link.get('profile') ?? '');
    return undefined;
  } catch (error) {
    if (!isRefusal(error, 'unauthorized')) return error as Error;
    return new Error(
      'That link has been used, or has expired. Run `inquest open` for another.',
    );
  }
}
