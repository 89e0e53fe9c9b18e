import { withShortPaths } from './marks';

const LONG = 'src/main/java/org/example/shop/payment/Client.java';

const twice = (path, ...others) =>
  withShortPaths(`See \`${path}:1\` and \`${path}:5-6\`.`, [
    { citations: [path, ...others].map((each) => ({ path: each })) },
  ]);

describe('a path that is cited again', () => {
  it('stays whole if it is short', () => {
    expect(twice('src/app.py')).toBe(
      'See `src/app.py:1` and `src/app.py:5-6`.',
    );
  });

  it('loses its folders if it is long', () => {
    expect(twice(LONG)).toBe(`See \`${LONG}:1\` and \`Client.java:5-6\`.`);
  });

  it('keeps them if another cited file has its name', () => {
    expect(twice(LONG, 'b/Client.java')).toContain(`${LONG}:5-6`);
  });
});
