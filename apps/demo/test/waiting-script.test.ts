import { execFile } from 'node:child_process'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'

const built = (name) => pathToFileURL(join(import.meta.dirname, `../../../packages/${name}/dist/index.js`)).href

test.each([
  [
    'settled',
    `const done = host.settled('chat'); await host.read('chat'); console.log('waiting'); console.log((await done).status)`,
  ],
  [
    'events',
    `const events = host.events(); console.log('waiting'); for await (const { chat } of events) { console.log(chat.status); break }`,
  ],
])("a script that waits with %s for another process's turn stays until it ends, and then exits", async (_, code) => {
  const agent = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  await chat.send('go')
  const start = `import { createHost } from '${built('host')}'; import { jsonlStore } from '${built('jsonl-store')}'
    const host = createHost({ store: jsonlStore(process.argv[1]), agents: {} })`
  const child = execFile(process.execPath, ['--input-type=module', '-e', `${start}; ${code}`, dirname(chat.file)])
  let printed = ''
  child.stdout.on('data', (text) => (printed += text))
  await chat.until(() => printed)
  // Long enough for a process with nothing to wait for to exit.
  await new Promise((resolve) => setTimeout(resolve, 300))
  agent.session.emit({ type: 'turn_end', outcome: 'done' })
  await chat.until(() => child.exitCode !== null)
  expect([child.exitCode, printed]).toEqual([0, 'waiting\nidle\n'])
})
