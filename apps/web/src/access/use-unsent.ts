import { storedJson, useStoredJson } from '../browser/storage';
import { useGateway } from './gateway';

export type Change<Fields> = (
  change: Partial<Fields> | ((now: Partial<Fields>) => Partial<Fields>),
) => void;

/** What has been entered in a form. It outlasts a reload, and is shown only under the key that entered it. */
export function useUnsent<Fields extends object>(form: string) {
  const name = `unsent.${useGateway().actor}.${form}`;
  const [fields, keep] = useStoredJson<Partial<Fields>>(name);
  const change: Change<Fields> = (next) => {
    // Read again, since an upload ends long after the drawing that began it.
    const now = storedJson<Partial<Fields>>(name) ?? {};
    keep({ ...now, ...(typeof next === 'function' ? next(now) : next) });
  };
  const clear = () => keep(undefined);
  const entered: Partial<Fields> = fields ?? {};
  return [entered, change, clear] as const;
}
