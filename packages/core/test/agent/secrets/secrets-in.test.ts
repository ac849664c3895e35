import { createHash, generateKeyPairSync } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { maskText } from '../../../src/agent/secrets/mask-text.ts'
import { secretsIn } from '../../../src/agent/secrets/secrets-in.ts'

const mask = (config, text) => maskText(secretsIn(config), text)
/** Made here from a seed, so that no scanner takes this file for a leak. */
const random = (length, encoding = 'base64url', seed = '') =>
  createHash('shake256', { outputLength: length })
    .update(`${seed}${length}`)
    .digest()
    .toString(encoding)
    .slice(0, length)
const hex = (length, seed) => random(length, 'hex', seed)
const uuid = (seed) => hex(32, seed).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
const base64 = (text, encoding = 'base64') => Buffer.from(text).toString(encoding)
const JWT = `${base64('{"alg":"HS256"}', 'base64url')}.${base64('{"sub":"me"}', 'base64url')}.${random(43)}`
const pair = generateKeyPairSync('ec', { namedCurve: 'P-256' })
const PRIVATE_PEM = pair.privateKey.export({ type: 'pkcs8', format: 'pem' })

test.each(
  Object.entries({
    SORT_KEY: 'created_at',
    PRIMARY_KEY: 'customerAccountId',
    PARTITION_KEY: uuid(),
    IDEMPOTENCY_KEY: uuid(),
    CACHE_KEY: `deps-${hex(40)}`,
    REDIS_KEY: 'sessions:active:eu-west-1',
    S3_KEY: 'exports/2024-06-07/orders.csv',
    SONAR_PROJECT_KEY: 'acme_shop-frontend',
    HOT_KEY: 'ctrl+shift+p',
    KEY_PREFIX: 'shop_production_v2',
    AWS_SECRETS_REGION: 'us-east-1',
    AWS_SECRET_NAME: 'my-app-prod',
    DB_SECRET_ARN: `arn:aws:secretsmanager:us-east-1:123456789012:secret:db-${random(6)}`,
    SECRETS_BUCKET: `acme-secrets-${hex(12)}`,
    SECRET_BACKEND: 'hashicorp-vault',
    KMS_KEY_ID: uuid(),
    KEY_VAULT_URL: `https://kv-${hex(12)}.vault.example`,
    SSH_KEY: '~/.ssh/id_ed25519',
    DEPLOY_KEY: `ssh-ed25519 ${random(68, 'base64')} me@laptop`,
    TLS_KEY: 'C:\\certs\\Xk29fLq0Zm41.bin',
    GPG_KEY: hex(40).toUpperCase(),
    JWT_PUBLIC_KEY: pair.publicKey.export({ type: 'spki', format: 'pem' }),
    VAPID_PUBLIC_KEY: random(87),
    STRIPE_KEY: `pk_live_${random(24)}`,
    NEXT_PUBLIC_SUPABASE_ANON_KEY: JWT,
    RECAPTCHA_SITE_KEY: random(40),
    SSH_AUTH_SOCK: `/tmp/ssh-${random(12)}/agent.4711`,
    GOOGLE_APPLICATION_CREDENTIALS: `/etc/keys/shop-${hex(12)}.json`,
    SERVICE_CREDENTIALS: `shop-${hex(12)}.json`,
    DB_PASSWORD_FILE: '/run/secrets/db',
    PWD: `/builds/${hex(12)}`,
    GITHUB_SHA: hex(40),
    AUTH_SERVICE_COMMIT: hex(40),
    AUTH0_CLIENT_ID: random(32),
    TOKEN_ADDRESS: `0x${hex(40)}`,
    TOKENIZER_REVISION: hex(40),
    GIT_AUTHOR_NAME: 'Some Body',
    USE_AUTH: 'true',
    REQUIRE_PASSWORD: 'false',
    AUTH: 'client_credentials',
    TOKEN_TYPE: 'Bearer',
    TOKEN_TTL: '86400000',
    MAX_OUTPUT_TOKENS: '100000000',
    EOS_TOKEN: '<|endoftext|>',
    NPM_TOKEN: '${NPM_TOKEN}',
    MODEL_BUCKET: 'sk-learn-training-data-2024',
    npm_lifecycle_script: 'echo $npm_package_version $npm_config_registry',
    HF_MODEL: 'hf_internal_testing',
    DATABASE_URL: 'postgres://shop_dev@localhost:5432/shop_dev?sslkey=client.key',
    API_KEY_HEADER: 'X-RapidAPI-Key',
    VENDOR_KEY: 'X-RapidAPI-Key',
    TOKEN_CONTRACT: `0x${hex(40)}`,
    REWARD_TOKEN_ON_BASE: `0x${hex(40)}`,
    TOKEN_MINT: random(44, 'hex'),
    KMS_KEY_ID_PROD_EU: uuid(),
    TOKEN_SERVICE_COMMIT: hex(40),
    AWS_SECRET_ID: 'prod/shop/database',
    CACHE_KEY_LINUX_X64: `deps-${hex(40)}`,
    KMS_KEY_ID_ORDERS: uuid(),
    WT_SESSION: uuid(),
    ITERM_SESSION_ID: `w0t0p0:${uuid()}`,
    CACHE_BYPASS: hex(20),
    OLDPWD: `builds-${hex(12)}`,
    GIT_REMOTE: 'ssh://git@git.example/a/b.git',
    MAIL_URL: 'smtp://firstname.lastname%40corp.example@mail.example',
    NEXT_PUBLIC_SENTRY_DSN: `https://${hex(32)}@ingest.example/2`,
    LS_COLORS: 'rs=0:di=01;34:*.key=01;31',
  }),
)('%s is no secret, even beside its name', (name, value) => {
  expect(secretsIn({ [name]: value })).toEqual([])
})

describe('a credential is masked wherever it appears', () => {
  test.each([
    `sk-ant-api03-${random(95)}`,
    `sk-proj-${random(120)}`,
    `sk_live_${random(24)}`,
    `ghp_${random(36)}`,
    `github_pat_${random(82)}`,
    `glpat-${random(20)}`,
    `xoxb-1234567890-1234567890123-${random(24)}`,
    `AIza${random(35)}`,
    `AKIA${hex(16).toUpperCase()}`,
    `hf_${random(34)}`,
    `npm_${random(36)}`,
    `SG.${random(22)}.${random(43)}`,
    JWT,
  ])('by its shape, under any name: %s', (value) => {
    expect(mask({ ANY: value }, `a ${value}.`)).toBe('a [secret: ANY].')
  })

  test.each(
    Object.entries({
      AWS_SECRET_ACCESS_KEY: `/${random(39, 'base64')}`,
      AWS_BEARER_TOKEN_BEDROCK: random(120, 'base64'),
      AZURE_OPENAI_KEY: hex(32),
      HEROKU_API_KEY: uuid(),
      MISTRAL_API_KEY_2: random(32),
      SECRET_KEY_BASE: hex(128),
      APP_KEY: `base64:${random(43, 'base64')}=`,
      TELEGRAM_BOT_TOKEN: `123456789:${random(35)}`,
      NEXTAUTH_SECRET: `${random(43, 'base64')}=`,
      AZURE_DEVOPS_PAT: random(52),
      npm_config__authToken: uuid(),
      clientSecret: `Ab38Q~${random(34)}`,
      OPENAI_KEY_PROD_EU: hex(32),
      TOKEN_FOR_RELEASE_BOT: hex(32),
      DB_PASS_STAGING: random(20),
      GPG_KEY_PASSWORD: random(24),
      SSHPASS: random(19),
      TS_AUTHKEY: hex(32),
      VAULT_SECRET_ID: uuid(),
      BW_SESSION: `${random(86, 'base64')}==`,
      OP_SESSION_acme: random(43),
      HASH_SALT: hex(32),
      HCAPTCHA_SECRET: `0x${hex(40)}`,
      PGPASSWORD: 'Tr0ub4dor&3x',
      MYSQL_PWD: 'k9;Lm2Qz!x7$Rw',
      SMTP_PASS: 'xkqjvbnmwrtzplsd',
      ANTHROPIC_API_KEY: 'sk-ant-for-the-tests',
    }),
  )('by its randomness, under the name %s', (name, value) => {
    expect(mask({ [name]: value }, `a ${value}.`)).toBe(`a [secret: ${name}].`)
  })

  test('of any usual length and alphabet', () => {
    const values = Array.from({ length: 500 }, (_, seed) => [
      hex(20, seed),
      uuid(seed),
      random(20, 'base64', seed),
      random(32, 'base64url', seed),
    ])
    expect(values.flat().filter((value) => mask({ API_KEY: value }, value) !== '[secret: API_KEY]')).toEqual([])
  })

  test.each([
    ['a header', (key) => ({ headers: { Authorization: `Bearer ${key}` } })],
    ['a header line', (key) => ({ CUSTOM_HEADERS: `Accept: */*\nX-Token: ${key}` })],
    ['a cookie', (key) => ({ Cookie: `theme=dark; sid=${key}` })],
    ['a list', (key) => ({ API_KEYS: `${hex(20)},${key}` })],
    ['a flag', (key) => ({ args: ['--access-token', key] })],
    ['a flag with its value', (key) => ({ args: [`--password=${key}`] })],
    ['a login', (key) => ({ HTTPS_PROXY: `http://me:${key}@proxy` })],
    ["a URL's user name", (key) => ({ REMOTE: `https://${key}@git.example/a/b.git` })],
    ['a user name with no password', (key) => ({ REMOTE: `https://${key}:@git.example` })],
    ['a user name with a fixed password', (key) => ({ REMOTE: `https://${key}:x-oauth-basic@git.example` })],
    ['a query', (key) => ({ url: `https://a.example/mcp?x=1&apiKey=${key}` })],
    ['a webhook', (key) => ({ ALERTS: `https://hooks.slack.com/services/${key}` })],
    ['a connection string', (key) => ({ STORAGE: `AccountName=shop;AccountKey=${key};Suffix=net` })],
    ['JSON', (key) => ({ SETTINGS: JSON.stringify({ region: 'dark', client_secret: key }) })],
  ])('from inside %s, and nothing beside it', (_, config) => {
    const key = hex(24)
    expect(mask(config(key), `Bearer dark shop ${key}`)).toMatch(/^Bearer dark shop \[secret: [\w-]+\]$/)
  })

  test.each([
    ['as it is', PRIVATE_PEM],
    ['with escaped line ends', PRIVATE_PEM.replaceAll('\n', '\\n')],
    ['in JSON', JSON.stringify({ private_key: PRIVATE_PEM })],
  ])('also a private key that is given %s, and printed with line numbers', (_, value) => {
    const numbered = PRIVATE_PEM.replace(/^(?=.)/gm, '1 ')
    expect(mask({ ANY: value }, numbered)).toMatch(/^1 -----BEGIN.*\n(1 \[secret: \w+\]\n){3}1 -----END.*\n$/)
  })

  const KEY = `${random(50, 'base64')}/+"\\${hex(50)}=`
  test.each([
    ['in a URL', encodeURIComponent(KEY)],
    ['in a form', new URLSearchParams({ a: KEY }).toString()],
    ['in JSON', JSON.stringify(KEY)],
    ['in JSON with escaped slashes', JSON.stringify(KEY).replaceAll('/', '\\/')],
    ...['', 'a', 'me:', 'user:'].map((start) => [`in base64 after "${start}"`, base64(`${start}${KEY}\n`)]),
    ['in base64url', base64(KEY, 'base64url')],
    ['in wrapped base64', base64(KEY).replace(/.{76}/g, '$&\n')],
    ['cut short', KEY.slice(0, 30)],
  ])('also %s', (_, text) => {
    expect(mask({ API_KEY: KEY }, text)).toMatch(/^.{0,7}\[secret: API_KEY\].{0,5}$/)
  })
})

describe('a weak password', () => {
  const config = {
    DATABASE_URL: 'postgres://shop_dev:shop_dev@localhost/shop_dev',
    POSTGRES_PASSWORD: 'postgres',
    JWT_SECRET: 'my-secret-2024',
    OPENAI_API_KEY: 'sk-xxxxxxxxxxxxxxxx',
    args: ['--password', 'admin'],
    url: 'https://a.example/?password=password',
    headers: { Authorization: 'Bearer local-dev' },
  }

  test.each([
    '/home/me/shop_dev/q.sql',
    'psql -U shop_dev shop_dev',
    'ssh shop_dev@localhost',
    'image: postgres:16',
    'POSTGRES_USER=postgres',
    'POSTGRES_PASSWORD=postgres_2',
    'the admin page of my-secret-2024',
    'A key reads sk-xxxxxxxxxxxxxxxx',
    'connect(password=password)',
  ])('is ordinary text in %s', (text) => {
    expect(mask(config, text)).toBe(text)
  })

  test.each([
    [config.DATABASE_URL, 'postgres://shop_dev:[secret: DATABASE_URL]@localhost/shop_dev'],
    [`Basic ${base64('shop_dev:shop_dev')}`, 'Basic [secret: DATABASE_URL]'],
    ['POSTGRES_PASSWORD=postgres\nA=postgres', 'POSTGRES_PASSWORD=[secret: POSTGRES_PASSWORD]\nA=postgres'],
    ['declare -x JWT_SECRET="my-secret-2024"', 'declare -x JWT_SECRET="[secret: JWT_SECRET]"'],
    ['{"JWT_SECRET": "my-secret-2024"}', '{"JWT_SECRET": "[secret: JWT_SECRET]"}'],
    ['Authorization: Bearer local-dev', 'Authorization: Bearer [secret: Authorization]'],
    ['tool --user admin --password admin', 'tool --user admin --password [secret: --password]'],
  ])('is masked in %s', (text, masked) => {
    expect(mask(config, text)).toBe(masked)
  })
})
