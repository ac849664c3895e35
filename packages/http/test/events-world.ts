import { createHandler } from '@inkfirst/http'
import { Puppet, scratch, sseEvents, TestChat } from '@inkfirst/lab'

export async function world() {
  const agent = new Puppet()
  const chat = await TestChat.create(scratch(), { agents: { agent } })
  const { host } = chat
  for (const [id, owner] of [
    ['a1', 'a'],
    ['a2', 'a'],
    ['b1', 'b'],
  ])
    await host.create({ id, agent: 'agent', metadata: { owner } })
  const handler = createHandler(host, { authorize: () => ({ owner: 'a' }) })
  const request = (query, method = 'GET') => {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, JSON.stringify(value)]))
    const init = method === 'POST' ? { method, body: JSON.stringify(query) } : {}
    return handler(new Request(`http://localhost/api/events?${method === 'GET' ? search.toString() : ''}`, init))
  }
  const listen = async (query, method?) => {
    const seen = []
    const events = sseEvents(await request(query, method))
    const ended = (async () => {
      for await (const event of events) seen.push(event)
    })()
    const updates = (index) =>
      seen.flatMap(({ event, data }) => (event === 'followed' && data.index === index ? data.update : []))
    return { seen, ended, updates, types: (index) => updates(index).map(({ type }) => type) }
  }
  return { agent, chat, host, request, listen }
}
