import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchChromium, linesOf, png, scratch } from '@inkfirst/lab'
import { query, startPostgres } from '@inkfirst/lab/postgres'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { build, install, startDev, startStandalone } from './app.ts'
import { startBalancer } from './balancer.ts'
import { Tab } from './user.ts'

const home = mkdtempSync(join(tmpdir(), 'inkfirst-next-'))
const [app, standalone] = [join(home, 'app'), join(home, 'standalone')]
/** It takes five minutes, so it is always still running when a test stops it. */
const ENDLESS = 'Count to 9999'
/** A smaller one would come inside its message, and have no URL to guard. */
const IMAGE = png(200, 200)
let browser
let built

beforeAll(async () => {
  await install(app)
  mkdirSync(join(app, 'data/chats'), { recursive: true })
  writeFileSync(join(app, 'data/chats/private.jsonl'), '')
  built = await build(app, standalone, [])
  browser = await launchChromium()
})

afterAll(async () => {
  await browser?.close()
  rmSync(home, { recursive: true })
})

const emailsIn = (...servers) => servers.flatMap(({ log }) => log.match(/^Email from .*/gm) ?? [])

test('`next build` has no warning, opens no store, and copies no chat into the server', () => {
  expect(built).not.toMatch(/warning/i)
  expect(readdirSync(join(app, 'data'), { recursive: true })).toEqual(['chats', 'chats/private.jsonl'])
  expect(existsSync(join(standalone, 'data'))).toBe(false)
})

async function expectEveryFeature(url: string) {
  const first = await Tab.signIn(browser, url, 'first')
  const watching = await first.another(first.page.url())

  await first.send('what time is it, zebra')
  await first.expectReply('Pacific/Auckland')
  await watching.expectReply('Pacific/Auckland')
  await expect.poll(watching.listed).toEqual(['What Time Is It'])
  await expect.poll(watching.tokens).toBeGreaterThan(0)

  await first.send('Email the team')
  await watching.page.getByText('Needs you', { exact: true }).waitFor()
  await first.click('Deny')
  await first.expectReply('The tool did not run')

  await first.page.getByLabel('Attach files').setInputFiles({ name: 'dark.png', mimeType: 'image/png', buffer: IMAGE })
  await first.page.getByRole('button', { name: 'dark.png' }).waitFor()
  await first.send('Look')
  await first.expectReply('I got your image/png')
  await first.page.reload()
  await first.untilLive()
  const attachment = await first.page.getByAltText('dark.png').getAttribute('src')
  expect(await (await first.page.request.get(attachment)).body()).toEqual(IMAGE)

  await first.page.getByLabel('Search').fill('zebra')
  await expect.poll(first.listed).toEqual([expect.stringContaining('zebra')])

  const second = await Tab.signIn(browser, url, 'second')
  expect([await second.listed(), await second.tokens()]).toEqual([[], 0])
  await second.page.getByLabel('Search').fill('zebra')
  await second.page.getByText('Nothing found').waitFor()
  const paths = [attachment, `/api/inkfirst/chats/${first.chat}`, '/api/inkfirst/chats', '/api/usage']
  const statuses = (get) => Promise.all(paths.map(get))
  expect(await statuses(async (path) => (await second.page.request.get(path)).status())).toEqual([404, 404, 200, 200])
  expect(await statuses(async (path) => (await fetch(new URL(path, url))).status)).toEqual([401, 401, 401, 401])
  const intruder = await second.another(first.page.url())
  await intruder.send('Hello')
  await intruder.page.getByText('Not sent').waitFor()
  expect(await intruder.page.innerText('body')).not.toContain('zebra')

  watching.page.on('dialog', (dialog) => void dialog.accept())
  await watching.click('Delete What Time Is It')
  await watching.page.getByText('No chats yet').waitFor()
  await watching.click('Sign out')
  await watching.page.getByLabel('Name').waitFor()
  expect((await watching.page.request.get('/api/usage')).status()).toBe(401)
}

test('the standalone build has every feature on files, and keeps its users apart', async () => {
  const server = await startStandalone(standalone, { DATA_DIR: scratch() })
  await expectEveryFeature(server.url)
  expect(emailsIn(server)).toEqual([])
})

test('with no page open, SIGTERM hands a reply over, and the next server goes on before any request', async () => {
  const env = { DATA_DIR: scratch(), DRAIN_MS: 100 }
  const old = await startStandalone(standalone, env)
  const tab = await Tab.signIn(browser, old.url, 'user')
  await tab.send(ENDLESS)
  await tab.expectCounting()
  const { chat } = tab
  const types = () => linesOf(join(env.DATA_DIR, 'chats', `${chat}.jsonl`)).map(({ type }) => type)
  await tab.page.goto('about:blank')
  expect([await old.end(), types().at(-1)]).toEqual([143, 'handover'])

  const next = await startStandalone(standalone, env)
  await expect.poll(types).toContain('continue')
  await tab.page.goto(`${next.url}/chat/${chat}`)
  await tab.expectCounting()
  await tab.expectUnbrokenCount()
})

/** Two servers behind a balancer. Their build lacks the lock's binaries, as if it were on Alpine. */
async function onPostgres() {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.stop())
  const folder = scratch()
  cpSync(standalone, folder, { recursive: true, verbatimSymlinks: true })
  rmSync(join(folder, 'node_modules/fs-native-extensions/prebuilds'), { recursive: true })
  const start = () => startStandalone(folder, { DATABASE_URL: postgres.url, DRAIN_MS: 100 })
  const servers = await Promise.all([start(), start()])
  const all = [...servers]

  /** A rolling deploy. */
  async function replaceBoth() {
    for (const index of [0, 1]) {
      const old = servers[index]
      all.push((servers[index] = await start()))
      expect(await old.end()).toBe(143)
    }
  }
  return { url: await startBalancer(servers), all, replaceBoth }
}

test('two servers on PostgreSQL have every feature, and keep their users apart', async () => {
  const { url, all } = await onPostgres()
  await expectEveryFeature(url)
  expect(emailsIn(...all)).toEqual([])
})

test('two servers on PostgreSQL are replaced in mid-reply and in mid-approval', async () => {
  const { url, all, replaceBoth } = await onPostgres()
  const tab = await Tab.signIn(browser, url, 'user')
  await tab.send(ENDLESS)
  await tab.expectCounting()
  await replaceBoth()
  await tab.expectCounting()
  await tab.expectUnbrokenCount()

  await tab.send('Email the team')
  await tab.page.getByText('Needs your approval').waitFor()
  await replaceBoth()
  await tab.click('Allow')
  await tab.expectReply('{"status":"logged"}')
  await expect.poll(() => emailsIn(...all)).toEqual(['Email from user to team@example.com'])
  expect(await tab.page.locator('main [role=alert]').count()).toBe(0)
})

test('a build by webpack leaves the database alone, and its standalone server works on files', async () => {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.stop())
  const folder = join(home, 'webpack')
  await build(app, folder, ['--webpack'], { DATABASE_URL: postgres.url })
  expect(await query(postgres.url, `select from pg_namespace where nspname like 'inkfirst%'`)).toEqual([])
  expect(existsSync(join(folder, 'data'))).toBe(false)
  await expectEveryFeature((await startStandalone(folder, { DATA_DIR: scratch() })).url)
})

test('under `next dev`, a reply and an approval outlast edits, and an edited tool takes effect', async () => {
  const server = await startDev(app, { DATA_DIR: scratch() })
  const [route, tools] = ['app/api/chat/route.ts', 'lib/tools.ts'].map((file) => join(app, file))
  const originals = [route, tools].map((file) => [file, readFileSync(file, 'utf8')])
  onTestFinished(() => originals.forEach(([file, text]) => writeFileSync(file, text)))

  /** Edits the tool and then the route, whose new method shows when the server has both. */
  async function edit(status: string, method: string) {
    writeFileSync(tools, readFileSync(tools, 'utf8').replace(/status: '.*'/, `status: '${status}'`))
    appendFileSync(route, `export const ${method} = () => new Response('edited')\n`)
    await expect.poll(async () => (await fetch(`${server.url}/api/chat`, { method })).text()).toBe('edited')
  }

  const tab = await Tab.signIn(browser, server.url, 'user')
  await tab.send(ENDLESS)
  await tab.expectCounting()
  await edit('first edit', 'PUT')
  await tab.expectCounting()
  await tab.expectUnbrokenCount()

  await tab.send('Email the team')
  await tab.click('Allow')
  await tab.expectReply('{"status":"first edit"}')

  await tab.send('Email them again')
  await tab.page.getByText('Needs your approval').waitFor()
  await edit('second edit', 'PATCH')
  await tab.click('Allow')
  await tab.expectReply('{"status":"second edit"}')
  await expect.poll(() => emailsIn(server)).toHaveLength(2)
})
