export const reportIdOf = (run_id: string): string =>
  run_id.replace(/^run-/, 'report-');

export const runIdOf = (report_id: string): string =>
  report_id.replace(/^report-/, 'run-');
