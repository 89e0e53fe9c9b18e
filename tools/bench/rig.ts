import {
  makeWorkspace,
  startScriptedModel,
  startStack,
  type TestStackOptions,
} from '@inquest/testing';

const module = (name: string) => `def ${name}(order):
    """Checkout calls this, and gives up when it times out."""
    timeout = order.settings.${name}_timeout_seconds
    return order.${name}(timeout=timeout)
`;

const FILES = Object.fromEntries(
  ['checkout', 'payment', 'retry'].map((name) => [
    `shop/${name}.py`,
    module(name),
  ]),
);

/** One key makes every request of a benchmark, so its rate limit is lifted. */
const UNLIMITED = {
  INQUEST_MAX_REQUESTS_PER_MINUTE: '10000000',
};

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** A stack with a small workspace, and the scripted model in a process of its own. */
export async function startRig({
  latency_ms = 0,
  env,
  ...options
}: TestStackOptions & { latency_ms?: number } = {}) {
  const model = await startScriptedModel({ latency_ms });
  const stack = await startStack({
    ...options,
    env: {
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_MAX_AGENTS: '32',
      ...UNLIMITED,
      ...env,
    },
  });
  const { id: workspace_id } = await stack.client.workspaces.register({
    path: makeWorkspace(FILES),
  });
  const body = {
    workspace_id,
    problem: 'Why does checkout time out?',
    model: 'compatible:leaf',
    memory: false,
  };
  return {
    model,
    stack,
    body,
    /** From POST to report. */
    leaf: async () => {
      const run = await stack.client.runs.wait(
        (await stack.client.runs.start(body)).id,
      );
      if (run.phase !== 'answered')
        throw new Error(
          `A leaf ended ${run.phase}: ${run.report?.stop_reason}`,
        );
      return run;
    },
    stop: async () => void (await Promise.all([stack.stop(), model.stop()])),
  };
}

export async function withRig<Result>(
  options: Parameters<typeof startRig>[0],
  work: (rig: Rig) => Promise<Result>,
) {
  const rig = await startRig(options);
  try {
    return await work(rig);
  } finally {
    await rig.stop();
  }
}
