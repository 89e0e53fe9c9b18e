import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';

const pure = ['contracts', 'pure'];
const platform = [...pure, 'platform'];

/** No domain rules. Each may import those before it. */
const basics = [
  'contracts',
  'prelude',
  'text',
  'input',
  'secrets',
  'ranking',
  'signals',
];

/** The subjects of libs/rules, each with the others that it builds on. */
const rules = {
  decider: [],
  access: [],
  audit: [],
  evidence: [],
  budget: ['decider'],
  delivery: ['decider'],
  workspace: ['decider', 'evidence'],
  attempt: ['decider', 'evidence', 'budget'],
  run: ['decider', 'evidence', 'budget', 'attempt', 'delivery'],
  memory: ['decider', 'evidence', 'attempt', 'run'],
  investigation: ['decider', 'evidence', 'attempt'],
  session: [
    'decider',
    'attempt',
    'delivery',
    'workspace',
    'run',
    'investigation',
  ],
  chat: ['decider', 'session'],
};

/** Who may import whom, by the tags in each project.json. Nothing imports an app. */
const depConstraints = [
  {
    sourceTag: 'contracts',
    onlyDependOnLibsWithTags: [],
    allowedExternalImports: ['zod', 'jsonrepair-3.15'],
  },
  {
    sourceTag: 'pure',
    allowedExternalImports: [
      '@sindresorhus/fnv1a',
      'zod',
      'jsonrepair',
      'marked',
      'stemmer',
      'yaml',
    ],
  },
  ...basics.slice(1).map((name, index) => ({
    sourceTag: name,
    onlyDependOnLibsWithTags: basics.slice(0, index + 1),
  })),
  ...Object.entries(rules).map(([name, below]) => ({
    sourceTag: `rules-${name}`,
    onlyDependOnLibsWithTags: [
      ...basics,
      ...below.map((other) => `rules-${other}`),
    ],
  })),
  { sourceTag: 'client', onlyDependOnLibsWithTags: ['contracts'] },
  { sourceTag: 'mcp', onlyDependOnLibsWithTags: [...pure, 'client'] },
  { sourceTag: 'web', onlyDependOnLibsWithTags: [...pure, 'client'] },
  { sourceTag: 'light', onlyDependOnLibsWithTags: [...pure, 'stack-traces'] },
  {
    sourceTag: 'cli',
    onlyDependOnLibsWithTags: [...pure, 'client', 'mcp', 'light'],
    bannedExternalImports: ['@nestjs/*', 'typeorm'],
  },
  { sourceTag: 'platform', onlyDependOnLibsWithTags: platform },
  { sourceTag: 'service', onlyDependOnLibsWithTags: platform },
  {
    sourceTag: 'gateway',
    onlyDependOnLibsWithTags: [...platform, 'client', 'mcp'],
  },
  {
    sourceTag: 'executor-only',
    onlyDependOnLibsWithTags: [...platform, 'executor-only'],
  },
  {
    sourceTag: 'executor',
    onlyDependOnLibsWithTags: [...platform, 'executor-only'],
  },
  { sourceTag: 'testing', onlyDependOnLibsWithTags: ['*'] },
];

const passedIn = 'Rules are pure: pass it in.';

export default defineConfig(
  { ignores: ['dist', 'types', '.nx', 'coverage'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.test.ts', 'tests/**/*.ts'],
    extends: [ts.configs.recommended],
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['**/*.test.ts', 'tests/**'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints,
          checkDynamicDependenciesExceptions: ['@inquest/.*'],
          // Only through local-stack's tests, which use the support that is built on it.
          ignoredCircularDependencies: [['testing', 'local-stack']],
        },
      ],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        {
          ignoreRestSiblings: true,
          argsIgnorePattern: '^_',
          varsIgnorePattern: '^_',
        },
      ],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      'max-lines': [
        'error',
        { max: 300, skipBlankLines: true, skipComments: true },
      ],
    },
  },
  {
    // Only tests load a test bench, and a tool may look into any project.
    files: ['**/test-bench.ts', 'tools/**'],
    rules: { '@nx/enforce-module-boundaries': 'off' },
  },
  {
    files: ['apps/web/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      'no-restricted-globals': [
        'error',
        { name: 'fetch', message: 'Use the typed client.' },
      ],
    },
  },
  {
    files: [`libs/{${basics},rules}/**/*.ts`],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: ['node:*'] }],
      'no-restricted-globals': [
        'error',
        'process',
        'fetch',
        'crypto',
        'performance',
        'console',
        'Buffer',
        'setTimeout',
        'setInterval',
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: passedIn },
        { object: 'Math', property: 'random', message: passedIn },
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'NewExpression[callee.name="Date"][arguments.length=0]',
          message: passedIn,
        },
      ],
    },
  },
);
