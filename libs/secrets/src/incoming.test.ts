import { expect, it, jest } from '@jest/globals';
import { admitFields } from './incoming';

const SECRET = 'postgres://app:hunter22@db';

it('masks text at any depth, leaves what names something, and pauses before each text', async () => {
  const pause = jest.fn(async () => {});
  const names = { session_id: SECRET, deliver_to: [{ url: SECRET }], steps: 3 };
  const body = { ...names, new_field: [[SECRET], SECRET] };
  const masked = 'postgres://app:[MASKED]@db';
  expect(await admitFields(body, {}, pause)).toEqual({
    input: { ...names, new_field: [[masked], masked] },
    warnings: ['Masked 2 secret-looking values in the new field.'],
  });
  expect(pause).toHaveBeenCalledTimes(2);
});

it('refuses a text that no field could hold, without masking it', async () => {
  const file = { path: 'big.log', content: 'x'.repeat(3e6) };
  await expect(admitFields({ files_checked: [file] }, {})).rejects.toThrow(
    'There is too much text in big.log.',
  );
});
