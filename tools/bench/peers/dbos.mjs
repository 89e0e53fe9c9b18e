import { DBOS } from '@dbos-inc/dbos-sdk';

export async function open(database_url, steps) {
  async function leaf() {
    const replies = [];
    for (const [index, step] of steps.entries())
      replies.push(await DBOS.runStep(step, { name: `request_${index}` }));
    return replies;
  }
  const workflow = DBOS.registerWorkflow(leaf);
  DBOS.setConfig({
    name: 'bench',
    systemDatabaseUrl: database_url,
    runAdminServer: false,
    logLevel: 'error',
  });
  await DBOS.launch();
  return workflow;
}
