export { diagnose } from './commands/diagnose';
export { ensureStack } from './commands/ensure';
export { saveProfile } from './commands/profile';
export { stopStack } from './commands/stop';

// The parts from which tests and tools assemble stacks of their own.
export { newSecret } from './home/access';
export { listFolder, readText, writePrivate } from './home/files';
export { homeOf, type Environment } from './home/paths';
export { Daemon } from './processes/daemon';
export { endProcess, identify, isAlive, POLL_MS } from './processes/identity';
export { lockHolder, tryLock } from './processes/lock';
export { freePort, LOOPBACK } from './processes/ports';
export { endRoster, enrol } from './processes/roster';
export { NATS, POSTGRES } from './servers/catalog';
export { dataFolder } from './servers/cluster';
export { hostProgram } from './servers/host';
export { searchPath } from './servers/installation';
export { prepareNats } from './servers/nats';
export { obtain } from './servers/obtain';
export { endLeftovers, preparePostgres } from './servers/postgres';
