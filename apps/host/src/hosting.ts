import type { ServiceName } from '@inquest/contracts';
import { routeFetch } from '@inquest/outbound';
import type { RunningService, Variables } from '@inquest/service';

interface ServiceProgram {
  start(variables: Variables): Promise<RunningService>;
}

/** Runs the services in this process until SIGTERM or SIGINT, then drains them and exits. */
export async function host(
  names: readonly ServiceName[],
  variables: Variables,
): Promise<void> {
  await routeFetch(variables);
  const services = await Promise.all(
    names.map(async (name) => {
      // By file name, since apps never import each other.
      const program = (await import(
        new URL(`./${name}.js`, import.meta.url).href
      )) as ServiceProgram;
      const ownsPort = name === 'gateway' || names.length === 1;
      return {
        name,
        ...(await program.start(
          ownsPort ? variables : { ...variables, INQUEST_PORT: '0' },
        )),
      };
    }),
  );
  const signalled = new Promise((resolve) =>
    process.on('SIGTERM', resolve).on('SIGINT', resolve),
  );
  process.send?.({
    ports: Object.fromEntries(services.map(({ name, port }) => [name, port])),
  });
  await signalled;
  await Promise.all(services.map((service) => service.stop()));
  process.exit(0);
}
