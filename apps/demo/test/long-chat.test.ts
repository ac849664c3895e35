import { codexImporter } from '@inkfirst/adapter-codex'
import { lastInput, scratch, startModel, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { Connection } from '../../../packages/adapter-codex/src/agent/connection.ts'
import { claude, codex } from './providers.ts'

// The real programs, against model servers that refuse a request past the window. Any refusal fails the test.

const WINDOW = 40_000
/** About 1,700 tokens. Two of them fit in the room that Codex leaves when it decides to compact. */
const REPLY = 'lorem ipsum dolor sit amet '.repeat(250)
const TURNS = Math.ceil((3 * WINDOW) / (REPLY.length / 4))

function script(request) {
  const { text } = lastInput(request)
  if (text === 'tell') return [{ text: ['Once upon'] }, 'hang']
  return text.startsWith('long') ? [{ thinking: ['Hm'] }, { text: [REPLY] }] : [{ text: [`Re: ${text.slice(0, 20)}`] }]
}

/** A long thread of a person's own, as an editor would make it. */
async function personsThread(env, home): Promise<void> {
  let ended
  const editor = new Connection({ env }, home, ({ method }) => method === 'turn/completed' && ended())
  await editor.request('initialize', { clientInfo: { name: 'editor', version: '1' } })
  const { thread } = await editor.request('thread/start', {})
  for (let count = 0; count < TURNS; count++) {
    const input = [{ type: 'text', text: `long ${count}` }]
    await Promise.all([
      new Promise((resolve) => (ended = resolve)),
      editor.request('turn/start', { threadId: thread.id, input }),
    ])
  }
  editor.program.kill()
  await editor.ended
}

test.each(['scripted', 'OpenAI'] as const)(
  'a Codex chat of three windows goes on after an import, a Stop, a fork and a switch to Claude and back, with a provider named %s',
  async (providerName) => {
    const home = scratch()
    const codexModel = await startModel(codex.dialect, script, { window: WINDOW })
    const claudeModel = await startModel(claude.dialect, script, { window: 100_000 })
    const env = codex.env(home, codexModel, { providerName })
    const agents = { codex: codex.agent(env), claude: claude.agent(claude.env(home, claudeModel)) }
    const importer = codexImporter({ codexHome: env.CODEX_HOME })
    await personsThread(env, home)
    const [old] = await importer.list()
    let chat = new TestChat(home, { agents, importers: [importer] }, old.id)

    /** Sends a message, and gives what the model was sent with it. */
    async function goesOn(text, model = codexModel) {
      expect((await chat.turn(text)).items.at(-1).text).toBe(`Re: ${text}`)
      return model.requests.at(-1).said.map(({ text: said }) => said)
    }
    const summary = expect.stringMatching(providerName === 'OpenAI' ? /^\[compaction]$/ : /^Another language model/)

    expect(await goesOn('imported')).toEqual(expect.arrayContaining(['long 0', summary, `long ${TURNS - 1}`]))
    for (let count = 0; count < TURNS / 3; count++) await chat.turn(`long again ${count}`)
    const types = chat.types()
    expect(types.lastIndexOf('compaction')).toBeGreaterThan(types.indexOf('session'))

    await chat.send('tell')
    await chat.shows('text: Once upon (open)')
    await chat.stop()
    await chat.status('idle')
    expect(await goesOn('stopped')).toEqual(expect.arrayContaining([summary, 'Once upon']))

    await chat.host.fork(chat.id, { id: 'fork' })
    await chat.host.close()
    chat = new TestChat(home, { agents }, 'fork')
    expect(await goesOn('forked')).toEqual(expect.arrayContaining(['long 0', summary, 'Re: stopped']))

    await chat.host.update(chat.id, { agent: 'claude' })
    expect(await goesOn('switched', claudeModel)).toContain('Re: forked')
    await chat.host.update(chat.id, { agent: 'codex' })
    expect(await goesOn('back')).toEqual(expect.arrayContaining([summary, 'Re: switched']))
    await chat.turn('/compact')
    await goesOn('compacted')

    expect(await chat.outline()).not.toContain('notice: error')
  },
  180_000,
)
