import { freePort } from '@inquest/local-stack';
import { CHECKOUT, eventually, makeFolder } from '@inquest/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { locate } from './programs';

const EXAMPLE = join(CHECKOUT, 'deploy/nginx/inquest.conf');
const TEMPORARY = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** nginx on loopback with the example that is shipped. Only the gateway's address is changed. */
export async function nginxBefore(gateway_url) {
  const folder = makeFolder('nginx');
  const address = `127.0.0.1:${await freePort()}`;
  const example = readFileSync(EXAMPLE, 'utf8');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off;
     master_process off;
     pid nginx.pid;
     events {}
     http {
       access_log off;
       ${TEMPORARY.map((name) => `${name}_temp_path ${name};`).join('\n')}
       server {
         listen ${address};
         ${example.replace(/http:\/\/[\d.:]+/, gateway_url)}
       }
     }`,
  );
  const nginx = spawn(
    locate('nginx'),
    ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'],
    { stdio: ['ignore', 'ignore', 'inherit'] },
  );
  const exited = once(nginx, 'exit');
  const url = `http://${address}/inquest`;
  await eventually(() => fetch(`${url}/`).then((reply) => reply.text()));
  return {
    url,
    async stop() {
      nginx.kill();
      await exited;
    },
  };
}
