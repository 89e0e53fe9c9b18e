import { Bus, HandlerTelemetry, JetStreamServer } from '@inquest/bus';
import { isRefusal, type ServiceName } from '@inquest/contracts';
import {
  Database,
  EventStore,
  Listings,
  OversizedPayloads,
} from '@inquest/event-store';
import { openTelemetry, TelemetrySettings, type Log } from '@inquest/telemetry';
import {
  Global,
  Module,
  type LoggerService,
  type ModuleMetadata,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import {
  ExpressAdapter,
  type NestExpressApplication,
} from '@nestjs/platform-express';
import type { ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { OwnershipCheck } from './access/ownership-check';
import { Quotas } from './access/quotas';
import { ServiceContext } from './context';
import { Disk } from './disk';
import { Folds } from './folds';
import { HealthController } from './health.controller';
import { httpTelemetry } from './http-telemetry';
import { MetricsController } from './metrics.controller';
import { Observers } from './observers';
import { Readiness } from './readiness';
import { CommonSettings, Environment, type Variables } from './settings';
import { Streams } from './streams';
import { Sweeper } from './sweeper';

/** Longer than the minute that proxies keep an idle connection, so none sends a request on one as it closes. */
const KEEP_ALIVE_MS = 75_000;

const CONNECT_AGAIN_MS = 1000;

/** `providers` are shared with every feature module in `imports`. */
export interface ServiceDefinition extends Pick<
  ModuleMetadata,
  'imports' | 'controllers' | 'providers'
> {
  name: ServiceName;
  configure?(app: NestExpressApplication): void;
}

export interface RunningService {
  port: number;
  /** Takes no new work, finishes what is in hand, and disconnects. */
  stop(): Promise<void>;
}

/** Starts one Nest application with its own connections. It shares nothing with any other. */
export async function startService(
  definition: ServiceDefinition,
  variables: Variables,
): Promise<RunningService> {
  const { name, imports, controllers, providers = [] } = definition;
  const environment = new Environment(variables);
  const settings = environment.read(CommonSettings);
  const telemetry = await openTelemetry(
    name,
    settings.INQUEST_LOG_LEVEL,
    environment.read(TelemetrySettings),
  );
  const { log, tracer, metrics } = telemetry;
  const database = await connect('PostgreSQL', log, () =>
    Database.open(settings.INQUEST_DATABASE_URL, `inquest-${name}`),
  );
  const bus = await connect('NATS', log, () =>
    Bus.open(
      settings.INQUEST_NATS_URL,
      `inquest-${name}`,
      new OversizedPayloads(database),
      log,
      {
        creds_file: settings.INQUEST_NATS_CREDS,
        ca_file: settings.INQUEST_NATS_CA,
        cert_file: settings.INQUEST_NATS_CERT,
        key_file: settings.INQUEST_NATS_KEY,
      },
    ),
  );
  const context = new ServiceContext(name, log);
  const store = new EventStore(database);
  const shared = [
    environment,
    context,
    database,
    store,
    new Listings(database),
    bus,
    tracer,
    metrics,
  ];

  const everywhere = [
    ...shared.map((useValue) => ({ provide: useValue.constructor, useValue })),
    Disk,
    OwnershipCheck,
    Quotas,
    Folds,
    Streams,
    Observers,
    ...providers,
  ];

  @Global()
  @Module({
    imports,
    controllers: [HealthController, MetricsController, ...(controllers ?? [])],
    providers: [...everywhere, Readiness, Sweeper],
    exports: everywhere,
  })
  class ServiceModule {}

  const app = await NestFactory.create<NestExpressApplication>(
    ServiceModule,
    new ExpressAdapter(),
    {
      logger: nestLogger(log),
      bodyParser: false,
      abortOnError: false,
    },
  );
  app.disable('x-powered-by');
  app.use(httpTelemetry(tracer, metrics));
  // Closing waits for busy connections, and a caller could keep one busy for ever.
  app.use((_: unknown, response: ServerResponse, next: () => void) => {
    if (context.stopping.aborted) response.setHeader('Connection', 'close');
    next();
  });
  definition.configure?.(app);
  app.connectMicroservice({
    strategy: new JetStreamServer(
      name,
      bus,
      store.messages,
      log,
      new HandlerTelemetry(name, tracer, metrics),
    ),
  });
  const server = app.getHttpServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  await app.startAllMicroservices();
  await app.listen(settings.INQUEST_PORT, settings.INQUEST_HOST);
  await bus.flush();
  const { port } = server.address() as AddressInfo;
  log.info({ port }, 'Started');
  return {
    port,
    async stop() {
      context.beginStopping();
      // Closing would also wait for a connection that falls idle from now on.
      server.keepAliveTimeout = 1;
      await app.close();
      await Promise.all([bus.close(), database.close(), telemetry.close()]);
      log.info('Stopped');
    },
  };
}

/** A service may start before its servers do. Waiting does not mend a database that it must not use. */
async function connect<Connection>(
  server: string,
  log: Log,
  open: () => Promise<Connection>,
): Promise<Connection> {
  for (;;) {
    try {
      return await open();
    } catch (error) {
      if (isRefusal(error, 'invalid_input')) throw error;
      log.warn({ cause: String(error) }, `Waiting for ${server}`);
      await sleep(CONNECT_AGAIN_MS);
    }
  }
}

const nestLogger = (log: Log): LoggerService => ({
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  error: (message: unknown) => log.error(String(message)),
});
