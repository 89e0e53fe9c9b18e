import { expect, it } from '@jest/globals';
import { z } from 'zod';
import * as contracts from '.';

it('gives no two schemas one name, which OpenAPI would merge', () => {
  const names = Object.values(contracts).flatMap((each) =>
    each instanceof z.ZodType ? (each.meta()?.id ?? []) : [],
  );
  expect(names).toContain('Step');
  expect(names.filter((name, at) => names.indexOf(name) < at)).toEqual([]);
});
