import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { isSecretPath } from './files';
import { maskSecrets } from './mask';

// Built from parts, so that no scanner takes this file for a leak.
const random = 'q7Zp3Lm9'.repeat(5);
const header = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
const footer = header.replace('BEGIN', 'END');

const secrets = [
  [`key = ghp_${random}`, 'key = [MASKED]'],
  [`id: AKIA${'A1B2'.repeat(4)}`, 'id: [MASKED]'],
  [`Client("sk-ant-${random}")`, 'Client("[MASKED]")'],
  [`saw eyJ${random}.eyJ${random}.${random}`, 'saw [MASKED]'],
  ['postgres://app:p@ss1@db:5432/x', 'postgres://app:[MASKED]@db:5432/x'],
  [`Authorization: Bearer ${random}`, 'Authorization: Bearer [MASKED]'],
  ['password = "correcthorse"', 'password = "[MASKED]"'],
  ['{"clientSecret": "hunter22"}', '{"clientSecret": "[MASKED]"}'],
  ["config['SECRET_KEY'] = 'hunter22'", "config['SECRET_KEY'] = '[MASKED]'"],
  ['const API_KEY: &str = "hunter22";', 'const API_KEY: &str = "[MASKED]";'],
  ['apiKey := "hunter22"', 'apiKey := "[MASKED]"'],
  ['export DB_PASSWORD=swordfish', 'export DB_PASSWORD=[MASKED]'],
  ['  password: hunter22', '  password: [MASKED]'],
  ['Server=db;Password=hunter22;', 'Server=db;Password=[MASKED];'],
  [`GET /a?token=${random}&b=1`, 'GET /a?token=[MASKED]&b=1'],
  ...[
    'Authorization: Token §',
    'Authorization: §',
    'headers=map[Authorization:[SSWS §] Accept:[*/*]]',
    '{"proxy-authorization": ["ApiKey §"]}',
    'Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=§',
    'Authorization: Digest username="ann", response="§"',
    'Cookie: theme=dark; sid=§',
    'Set-Cookie: sid=§; Path=/checkout/cart; Domain=shop.example.com',
    '{"cookie":"sid=§","path":"/a?x=1234567890"}',
    'GET /cart;jsessionid=§ 200',
    'GET /a?X-Amz-Expires=60&X-Amz-Signature=§&b=1',
    'GET /blob?sv=2024&sig=§',
    'deploy --token § --verbose',
    'the token is §.',
    '{"auths": {"hub": {"auth": "§"}}}',
  ].map((form) => [form.replace('§', random), form.replace('§', '[MASKED]')]),
  ...[
    'migrate --password § --host db',
    'migrate --db-password "§"',
    '["migrate", "--password", "§"]',
    'curl -s -u ann:§ https://shop.example.com',
    'mysql -h db -p§ shop',
    'redis-cli -h cache -a § ping',
    "ALTER USER ann WITH PASSWORD '§';",
    '<password>§</password>',
    '<add key="ClearTextPassword" value="§" />',
    '- name: DB_PASSWORD\n  value: §',
    'My password is §, and it fails',
    '/thinkdeep --step “password=§” --findings x',
  ].map((form) => [
    form.replace('§', 'hunter22'),
    form.replace('§', '[MASKED]'),
  ]),
  ['migrate --password swordfish', 'migrate --password [MASKED]'],
  [`VAULT=hvs.${random}`, 'VAULT=[MASKED]'],
];

const inJson = (text) => JSON.stringify({ body: text });
const escapings = {
  JSON: inJson,
  'JSON twice': (text) => inJson(inJson(text)),
  percent: (text) => `/login?next=${encodeURIComponent(text)}&b=1`,
  'percent twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  'percent in JSON': (text) => inJson(encodeURIComponent(inJson(text))),
  'a later line of JSON': (text) => inJson(`first\n${text}`),
};

const ordinary = [
  'create_user(password: @password)',
  'case "${DB_PASSWORD:+has-password}" in',
  'Pass the --password option, or --password PASSWORD',
  '--password-file /run/secrets/db --max-tokens 100000',
  'Authorization: Bearer ${token}',
  'authorization = request.authorization',
  'Authorization: required for administrators',
  'cookie = response.cookies.get("session")',
  'Cookie: theme=dark; lang=en',
  'signature=inspect.signature(function)',
  'The password is incorrect, and the token was expired.',
  'npm_config_user_agent_of_the_process',
  'trace_id=4bf92f3577b34da6a3ce929d0e0e4736',
  'password = request.form["password"]',
  'password: string;',
  'secret: Uint8Array',
  'this.token = options.token2;',
  'const token = "identifier";',
  'ACCESS_TOKEN = "access_token"',
  'apiKey: "OPENAI_API_KEY"',
  'password: "Enter your password"',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'DB_PASSWORD=$DB_PASSWORD',
  'connect(password=password, api_key=api_key)',
  'if (password === "" || token == other) return;',
  'max_token = 100000',
  '"generate-password": "^1.7.1",',
  'secret = pbkdf2(salt)',
  'print("Password: " + name + "!")',
  '`postgres://${user}:${password}@${host}`',
  'http://localhost:8080/@scope/name',
  'class="sk-folding-cube-spinner-large"',
  `if (pem.startsWith('${header}')) return parseThePrivateKeyFromPem(pem);`,
];

describe('maskSecrets', () => {
  it.each(secrets)('masks %s', (text, masked) => {
    expect(maskSecrets(text)).toEqual({ text: masked, count: 1 });
  });

  it.each(ordinary)('leaves %s', (text) => {
    expect(maskSecrets(text)).toEqual({ text, count: 0 });
  });

  it.each(Object.entries(escapings))('sees through %s', (_, escape) => {
    for (const [text] of secrets.filter(([text]) => /^[ -~\n]*$/.test(text)))
      expect(maskSecrets(escape(text)).text).not.toMatch(
        /q7Zp|hunter22|swordfish|correcthorse|A1B2|ss1/,
      );
  });

  it('leaves the escapes around a secret as they were written', () => {
    const twice = (password) => inJson(inJson(JSON.stringify({ password })));
    expect(maskSecrets(twice('hunter"22'))).toEqual({
      text: twice('[MASKED]'),
      count: 1,
    });
    expect(maskSecrets('a%3D1%26password%3Dhunter22%26b%3D2').text).toBe(
      'a%3D1%26password%3D[MASKED]%26b%3D2',
    );
  });

  it('masks a private key line by line', () => {
    const key = [header, random, random, 'Ab3=', footer, 'next'];
    expect(maskSecrets(key.join('\n')).text.split('\n')).toEqual([
      header,
      '[MASKED]',
      '[MASKED]',
      '[MASKED]',
      footer,
      'next',
    ]);
    expect(maskSecrets(key.join('\\n')).text).not.toMatch(/q7Zp|Ab3/);
  });

  it('keeps every line, and changes nothing the second time', () => {
    const line = fc.oneof(
      fc.constantFrom(...secrets.flat(), ...ordinary, header, footer, random),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.array(line, { minLength: 1 }), (lines) => {
        const { text } = maskSecrets(lines.join('\n'));
        expect(text.split('\n')).toHaveLength(
          lines.join('\n').split('\n').length,
        );
        expect(maskSecrets(text).text).toBe(text);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('isSecretPath', () => {
  it.each([
    '.env',
    'api/.env.local',
    'prod.env',
    'tls/server.KEY',
    '.ssh/config',
    'id_rsa',
    '.npmrc',
  ])('knows %s', (path) => expect(isSecretPath(path)).toBe(true));

  it.each([
    '.env.example',
    '.github/ci.yml',
    'src/env.ts',
    'src/secrets/mask.ts',
    'id_rsa.pub',
  ])('allows %s', (path) => expect(isSecretPath(path)).toBe(false));
});
