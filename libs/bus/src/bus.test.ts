import { checkCitations } from '@inquest/contracts';
import { createLog } from '@inquest/telemetry';
import { startNats } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { Bus } from './bus';
import { callSubject } from './subjects';

it('gives up a call when NATS goes away, however long it could have waited', async () => {
  const nats = await startNats();
  const bus = await Bus.open(
    nats.url,
    'test',
    undefined,
    createLog('planner', 'error'),
  );
  try {
    bus.connection.subscribe(callSubject(checkCitations), {
      callback: () => void nats.kill(),
    });
    await expect(bus.call(checkCitations, {})).rejects.toMatchObject({
      refusal: { code: 'timeout' },
    });
  } finally {
    await bus.close();
    await nats.stop();
  }
});
