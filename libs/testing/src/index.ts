export {
  makeAgentClis,
  type AgentCall,
  type AgentName,
  type AgentScript,
  type AgentStandIns,
  type AgentTurn,
} from './agent-clis';
export { makeCertificate, type Certificate } from './certificate';
export { startProxy, type TestProxy } from './proxy';
export { builtProgram, CHECKOUT } from './checkout';
export {
  makeHome,
  runCli,
  startCli,
  type CliOptions,
  type CliResult,
} from './cli';
export { createDatabase } from './database';
export { cleanEnvironment } from './environment';
export { eventually } from './eventually';
export { Repository, serveGit, type GitServer } from './git';
export { RARE_ERROR, writeLog } from './log';
export { makeFolder } from './scratch/scratch';
export { startScriptedModel, type ScriptedModel } from './scripted-model';
export {
  startNats,
  startServers,
  type TestNats,
  type TestServer,
  type TestServers,
} from './servers';
export {
  startStack,
  type ServiceProcess,
  type TestStack,
  type TestStackOptions,
} from './stack';
export { makeWorkspace } from './workspace';
export { solution } from './scripted/answers';
export { readFile, say, useTools, type Move } from './scripted/moves';
export { play } from './scripted/play';
export { SCRIPTS } from './scripted/scripts';
export { ruling } from './scripted/ruling';
export { readPrompt, type Prompt } from './scripted/prompt';
export {
  serveModel,
  type ModelServer,
  type ModelServerOptions,
} from './scripted/server';
export { PlayedDiscord } from './chat/discord';
export { PlayedMattermost } from './chat/mattermost';
export { PlayedSlack } from './chat/slack';
export { relayTo, type Relay } from './relay';
export { mountSmallDisk, type SmallDisk } from './small-disk';
export { PlayedLoki } from './loki';
