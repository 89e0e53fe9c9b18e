import { expect, it } from '@jest/globals';
import { toolsFor } from './tools';

it("gives each parameter one plain type, since some servers' templates show no other", () => {
  const parameters = toolsFor({ id: 'w', path: '/w' }).flatMap((tool) =>
    Object.values(tool.parameters.properties),
  );
  expect(parameters.length).toBeGreaterThan(0);
  for (const parameter of parameters)
    expect(parameter.type).toEqual(expect.any(String));
});
