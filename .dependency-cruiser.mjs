// ESLint holds the imports between libraries. This holds those between files.
export default {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    exclude: ['node_modules', '\\.test\\.ts$', '\\.md$'],
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
