import { approval, done, puppetChat } from './setup.ts'

/** An idle chat of three turns, in whose second the scope "tests" was allowed for the chat. */
export async function granted() {
  const setup = await puppetChat()
  const { chat, agent, other, begin, exchange } = setup
  await chat.host.update(chat.id, { metadata: { owner: 'a' }, options: { permissionMode: 'ask' } })
  await exchange('one', 'a')
  await begin('two', { type: 'in_force', permissionMode: 'ask' }, approval('p', 'tests'))
  const { id: prompt } = await chat.prompt()
  await chat.host.answer(chat.id, prompt, { decision: 'allow', forChat: true })
  agent.session.emit(done)
  const { items } = await exchange('three', 'c')
  let count = 0
  /** Has the chat's agent ask for that scope in a new turn, and says whether a person must answer. */
  const isAsked = async (id = chat.id) => {
    const text = `again ${++count}`
    await chat.host.send(id, { id: text, text })
    await chat.until(() => [...agent.sent, ...other.sent].includes(text))
    const { session } = other.sent.includes(text) ? other : agent
    session.emit(approval(text, 'tests'))
    return (await chat.host.read(id)).status === 'waiting'
  }
  return { ...setup, prompt, items, isAsked }
}
