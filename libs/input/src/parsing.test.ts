import { expect, it } from '@jest/globals';
import { readJson } from './json';
import { readYaml } from './yaml';

it.each([
  ['{\n  "a": 1,\n}', 'line 3, column 1: a comma stands before'],
  ['{"a": [1, 2,]}', 'line 1, column 13: a comma stands before'],
  ["{'a': 1}", 'line 1, column 2: text takes straight double quotes'],
  ['{"a": “b”}', 'line 1, column 7: text takes straight double quotes'],
  ['{\r\n// why\r\n"a": 1}', 'line 2, column 1: JSON has no comments'],
  ['{a: 1}', 'line 1, column 2: a name or text needs double quotes'],
  ['{"a": "C:\\Users"}', 'line 1, column 11: write a backslash'],
  ['{"a": "b\nc"}', 'line 1, column 9: text is not closed'],
  ['{"a": true\n "b": 2}', 'line 2, column 2: a comma or colon is missing'],
  ['{"a":\u00a01}', 'line 1, column 6: this is not an ordinary space'],
  ['{"a": -1.5e3, "b": "\\u00e9', 'line 1, column 27: it ends too early'],
  [' \n', 'it is empty'],
])('says where and why %j is not JSON', (text, problem) =>
  expect(readJson(text).problem).toContain(problem),
);

it.each([
  ['a:\n\tb: 1', /line 2 .*column 1: indent with spaces/],
  ['a: 1\na: 2', /line 2 .*column 1: this key is there twice/],
  ['a: b: c', /line 1 .*column 4: .*in quotes/],
  ['a: "C:\\Users"', /line 1 .*column 7: .*backslash/],
  ['a: @b', /line 1 .*column 4: .*in quotes/],
])('says where and why %j is not YAML', (text, problem) =>
  expect(readYaml(text).problem).toMatch(problem),
);
