import { serveModel } from '@inquest/testing';
import { parseArgs } from 'node:util';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: '0' },
    'latency-ms': { type: 'string', default: '0' },
  },
});

const { url } = await serveModel({
  port: Number(values.port),
  latency_ms: Number(values['latency-ms']),
});
console.log(url);
