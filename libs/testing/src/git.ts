import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { cleanEnvironment } from './environment';
import { makeWorkspace, writeFiles, type Files } from './workspace';

/** A git repository in a temporary folder, on the branch `main`. */
export class Repository {
  readonly path = makeWorkspace();

  constructor() {
    this.git('init', '--initial-branch=main');
    this.git('config', 'user.name', 'Test');
    this.git('config', 'user.email', 'test@example.com');
  }

  git(...args: string[]): string {
    return execFileSync('git', args, {
      cwd: this.path,
      env: cleanEnvironment(),
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  write(files: Files): void {
    writeFiles(this.path, files);
  }

  /** Gives the new commit's id. */
  commit(message: string, files: Files): string {
    this.write(files);
    this.git('add', '--force', '--', ...Object.keys(files));
    this.git('commit', '--message', message);
    return this.git('rev-parse', 'HEAD');
  }
}

export interface GitServer {
  origin: string;
  /** The repository's address. */
  url: string;
  /** The path of every request so far. */
  requests: string[];
  stop(): Promise<void>;
}

/** git's own HTTP server for one repository, on loopback. `login` is `USER:PASSWORD`. */
export async function serveGit(
  { path }: Repository,
  { login, redirect_to }: { login?: string; redirect_to?: string } = {},
): Promise<GitServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { url = '', method, headers } = request;
    requests.push(url);
    if (redirect_to)
      return void response
        .writeHead(302, { location: redirect_to + url })
        .end();
    if (login && headers.authorization !== `Basic ${btoa(login)}`)
      return void response
        .writeHead(401, { 'www-authenticate': 'Basic' })
        .end();
    const [PATH_INFO, QUERY_STRING] = url.split('?');
    const backend = spawn(
      'git',
      ['-c', 'uploadpack.allowFilter', 'http-backend'],
      {
        env: cleanEnvironment({
          GIT_PROJECT_ROOT: dirname(path),
          GIT_HTTP_EXPORT_ALL: '1',
          GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
          REQUEST_METHOD: method,
          CONTENT_TYPE: headers['content-type'],
          HTTP_CONTENT_ENCODING: headers['content-encoding'],
          PATH_INFO,
          QUERY_STRING,
        }),
      },
    );
    request.pipe(backend.stdin).on('error', () => {});
    void buffer(backend.stdout).then((output) => {
      const end = output.indexOf('\r\n\r\n');
      const head = output.toString('utf8', 0, end);
      const status = /^Status: (\d+)/m.exec(head)?.[1] ?? 200;
      const type = /^Content-Type: (.*)/m.exec(head)?.[1] ?? 'text/plain';
      response
        .writeHead(Number(status), { 'content-type': type })
        .end(output.subarray(end + 4));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    url: `${origin}/${basename(path)}`,
    requests,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
