import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { secretsIn } from './secrets.ts'
import { withoutSecrets } from './without-secrets.ts'

const KEY = 'sk-test.4f9a+sk-77'
const MASK = '[secret: API_KEY]'

function masked() {
  const puppet = new Puppet()
  const agent = withoutSecrets({ label: 'Masked', start: (context) => puppet.start(context) }, () => ({ API_KEY: KEY }))
  return { puppet, agent }
}

function said(...events) {
  const { puppet, agent } = masked()
  const emitted = []
  agent.start({ sink: { emit: (event) => emitted.push(event) } })
  puppet.session.emit(...events)
  return emitted
}

test('secrets are found by their names, in variables, headers, flags and URLs', () => {
  const config = {
    env: { OPENAI_API_KEY: 'value-01', HTTPS_PROXY: 'http://me:value-02@proxy', CUSTOM_HEADERS: 'X-Token: value-03' },
    remote: { url: 'https://a.example/mcp?x=1&apiKey=value-04', headers: { Authorization: 'Bearer value-05' } },
    local: {
      args: ['--access-token', 'value-06', '--password=value-07'],
      env: { AWS_SECRET_ACCESS_KEY: '/value/08+' },
    },
  }
  expect([...secretsIn(config).keys()].map((secret) => secret.match(/\d+/)[0]).join()).toBe('01,02,03,04,05,06,07,08')
})

test("databases' own names for a password are known", () => {
  expect([...secretsIn({ PGPASSWORD: 'value-01', MYSQL_PWD: 'value-02' }).values()]).toEqual([
    'PGPASSWORD',
    'MYSQL_PWD',
  ])
})

test('paths, numbers, plain words and what has no such name are no secrets', () => {
  const env = {
    PWD: '/home/me/project',
    SSH_AUTH_SOCK: '/run/user/1000/ssh',
    GIT_AUTHOR_NAME: 'Some Body',
    GOOGLE_APPLICATION_CREDENTIALS: '/etc/keys/app.json',
    SERVICE_CREDENTIALS: './service-account.json',
    SECRETS_DIR: '/etc/myapp',
    AWS_SECRET_NAME: 'my-app-prod',
    MAX_OUTPUT_TOKENS: '100000000',
    POSTGRES_PASSWORD: 'postgres',
  }
  expect(secretsIn(env)).toEqual(new Map())
})

test('however a stream is split, it shows at most three characters of a secret, and all else', () => {
  const words = fc.array(fc.constantFrom(KEY, KEY, 's', 'sk-', 'sk-test', ' and '), { maxLength: 8 })
  const property = fc.property(words, fc.array(fc.integer({ min: 1, max: 25 })), (parts, sizes) => {
    let rest = parts.join('')
    const texts = sizes.map((size) => [rest.slice(0, size), (rest = rest.slice(size))][0])
    const deltas = [...texts, rest].map((text) => ({ type: 'delta', text }))
    const shown = said(...deltas, { type: 'turn_end', outcome: 'error' }).map(({ text = '' }) => text)
    const between = parts.join('').split(KEY)
    expect(shown.join('')).toMatch(new RegExp(`^${between.join('(s|sk|sk-)?\\[secret: API_KEY\\]')}$`))
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('thinking that had to be masked loses its signature', () => {
  const thinking = (text: string) => ({ type: 'thinking', text, signature: 'signed' })
  expect(said(thinking(KEY), thinking('hm'))).toEqual([{ type: 'thinking', text: MASK }, thinking('hm')])
})

test("a secret in a tool call, its output or the cause of the agent's exit is in no journal", async () => {
  const { puppet, agent } = masked()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  puppet.session.emit(
    { type: 'tool_call', key: 'a', name: 'shell', input: { env: [{ [KEY]: KEY }] } },
    { type: 'tool_result', key: 'a', content: [{ type: 'text', text: `API_KEY=${KEY}` }] },
  )
  puppet.session.exit.reject(new Error(`Bad key ${KEY}`))
  const { items } = await chat.status('idle')
  expect(items.map(({ text }) => text)).toEqual(['go', `API_KEY=${MASK}`, `Bad key ${MASK}`])
  expect(readFileSync(chat.file, 'utf8')).not.toContain(KEY)
})
