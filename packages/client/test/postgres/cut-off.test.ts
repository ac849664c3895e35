import { createClient, followChat } from '@inkfirst/client'
import { createHost } from '@inkfirst/host'
import { createHandler } from '@inkfirst/http'
import { outline, Puppet } from '@inkfirst/lab'
import { scratchDatabase, startProxy } from '@inkfirst/lab/postgres'
import { postgresStore } from '@inkfirst/postgres-store'
import { expect, onTestFinished, test } from 'vitest'

test.each([
  ['reads', 'cut', ['user: go', 'text: One two (open)']],
  ['reads', 'stall', ['user: go', 'text: One two (open)']],
  ['runs', 'cut', ['user: go', 'text: One  (interrupted)', 'notice: interrupted']],
  ['runs', 'stall', ['user: go', 'text: One  (interrupted)', 'notice: interrupted']],
])('a follower leaves a server that %s its chat, after a %s of its database link', async (role, fault, expected) => {
  const url = await scratchDatabase()
  const link = await startProxy(url)
  const agent = new Puppet()
  const [cutOff, sound] = [link.url, url].map((at) =>
    createHost({ store: postgresStore({ url: at }), agents: { agent }, leaseMs: 2000, onError() {} }),
  )
  onTestFinished(async () => {
    link.heal()
    await Promise.all([cutOff.close(), sound.close()])
  })
  const owner = role === 'runs' ? cutOff : sound
  await owner.send('chat', { id: 'one', text: 'go' }, { create: { agent: 'agent' } })
  await expect.poll(() => agent.sent).toEqual(['go'])
  agent.session.accept()
  agent.session.emit({ type: 'delta', text: 'One ' })

  let requests = 0
  const fetch = (request) => createHandler(requests++ % 2 ? sound : cutOff, { authorize: () => ({}) })(request)
  const chat = followChat(createClient({ fetch }), 'chat')
  const statuses = new Set()
  onTestFinished(chat.subscribe(() => statuses.add(chat.view.snapshot?.status)))
  const shown = () => chat.view.snapshot && outline(chat.view.snapshot)
  await expect.poll(shown).toEqual(['user: go', 'text: One  (open)'])
  link[fault]()
  agent.session.emit({ type: 'delta', text: 'two' })
  await expect.poll(shown).toEqual(expected)
  expect([requests, chat.view.connection, statuses.has('failed')]).toEqual([2, 'live', false])
})
