import { describe, expect, it } from '@jest/globals';
import { withShortPaths } from './marks';

const PATH = 'shop/payment/Client.java';

const twice = (path, ...others) =>
  withShortPaths(
    [`See \`${path}:1\``, `and \`${path}:5-6\`.`],
    [{ citations: [path, ...others].map((each) => ({ path: each })) }],
  ).join(' ');

describe('a path that is cited again', () => {
  it('loses its folders', () => {
    expect(twice(PATH)).toBe(`See \`${PATH}:1\` and \`Client.java:5-6\`.`);
  });

  it('keeps them if another cited file has its name', () => {
    expect(twice(PATH, 'b/Client.java')).toContain(`${PATH}:5-6`);
  });
});
