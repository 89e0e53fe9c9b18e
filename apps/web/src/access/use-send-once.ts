import { randomKey, type PostOptions } from '@inquest/client';
import { isRefusal } from './gateway';
import { useUnsent } from './use-unsent';

/** Until a command has been answered, sending it again uses the same idempotency key, also after a reload. */
export function useSendOnce(command: string) {
  const [{ key }, change, clear] = useUnsent<{ key: string }>(`key.${command}`);
  return async <Reply>(send: (options: PostOptions) => Promise<Reply>) => {
    function sendWith(key: string) {
      change({ key });
      return send({ idempotency_key: key });
    }
    const reply = await sendWith(key ?? randomKey()).catch((error: unknown) => {
      // The earlier one did arrive, and the user has since asked for something else.
      if (isRefusal(error, 'idempotency_mismatch'))
        return sendWith(randomKey());
      throw error;
    });
    clear();
    return reply;
  };
}
