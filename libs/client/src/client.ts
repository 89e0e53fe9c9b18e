import { Connection, type ClientOptions } from './connection';
import { access, keys } from './resources/access';
import { admin } from './resources/admin';
import { artifacts } from './resources/artifacts';
import { capture } from './resources/capture';
import { deliveries } from './resources/deliveries';
import { investigations } from './resources/investigations';
import { liveSources } from './resources/live-sources';
import { memory } from './resources/memory';
import { models } from './resources/models';
import { recent } from './resources/recent';
import { reports } from './resources/reports';
import { runs } from './resources/runs';
import { sessions } from './resources/sessions';
import { sources } from './resources/sources';
import { tables } from './resources/tables';
import { workspaces } from './resources/workspaces';

/** The REST API, typed, for Node and the browser. Every refusal is an `InquestError`. */
export class InquestClient {
  /** The gateway's address, without `/v1` or a final slash. */
  readonly url: string;
  /** Why the gateway is not ready; empty if it is. */
  readonly problems;
  readonly access;
  readonly keys;
  readonly admin;
  readonly artifacts;
  readonly capture;
  readonly deliveries;
  readonly investigations;
  readonly memory;
  readonly models;
  readonly recent;
  readonly reports;
  readonly runs;
  readonly sessions;
  readonly sources;
  readonly tables;
  readonly liveSources;
  readonly workspaces;

  constructor(options: ClientOptions) {
    const connection = new Connection(options);
    this.url = connection.url;
    this.problems = () => connection.problems();
    this.access = access(connection);
    this.keys = keys(connection);
    this.admin = admin(connection);
    this.artifacts = artifacts(connection);
    this.capture = capture(connection);
    this.deliveries = deliveries(connection);
    this.investigations = investigations(connection);
    this.recent = recent(connection);
    this.memory = memory(connection);
    this.models = models(connection);
    this.reports = reports(connection);
    this.runs = runs(connection);
    this.sessions = sessions(connection);
    this.sources = sources(connection);
    this.tables = tables(connection);
    this.liveSources = liveSources(connection);
    this.workspaces = workspaces(connection);
  }
}
