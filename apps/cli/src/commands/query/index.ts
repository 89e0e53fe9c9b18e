import { defineCommand } from '../../input/command';
import { dataFlags, type DataFlags } from '../../input/data-flags';

export const query = defineCommand('query', {
  summary: 'Run SQL on logs, traces, metrics, CSV and JSON',
  examples: [
    'query "SELECT level, count(*) FROM logs GROUP BY ALL" --include app.log',
    'query "SHOW TABLES" --include exports/',
    'query "rate(http_requests_total[5m])" --live metrics',
  ],
})
  .argument(
    '[sql]',
    "one SELECT, in DuckDB's dialect; with --live, that source's own language",
  )
  .action(async (sql: string | undefined, flags: DataFlags) => {
    const { queryCommand } = await import('./action');
    await queryCommand(sql, flags);
  });

for (const flag of dataFlags()) query.addOption(flag);
