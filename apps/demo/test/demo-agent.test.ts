import { scratch, TestChat } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { demoAgent } from '../src/demo-agent.ts'
import { longMarkdown } from '../src/demo-scenes.ts'

const start = () => TestChat.create(scratch(), { agents: { demo: demoAgent } })
const textsOf = ({ items }) => items.filter(({ kind, parent }) => kind === 'text' && !parent).map(({ text }) => text)
const count = (to) => Array.from({ length: to }, (_, n) => `${n + 1} `).join('')

/** Hands the chat over once the agent is streaming a text. */
async function cutInText(chat) {
  await expect
    .poll(async () => (await chat.read()).state.open.some(({ kind }) => kind === 'text'), { interval: 1 })
    .toBe(true)
  await chat.handOver()
}

test('a count that is cut before its first number, and then again and again, has each number once', async () => {
  const chat = await start()
  await chat.send('/count 150 10')
  await chat.handOver()
  for (let cuts = 0; cuts < 4; cuts++) await cutInText(chat)
  const texts = textsOf(await chat.status('idle'))
  expect([texts.join(''), texts.length > 4]).toEqual([count(150), true])
  expect(textsOf(await chat.turn('/count 3')).at(-1)).toBe(count(3))
})

test('a long text goes on from any word, also if the history has only its end', () => {
  const words = [...longMarkdown(1000)]
  for (let cut = 0; cut <= words.length; cut++) {
    const said = words.slice(0, cut).join('')
    const rest = words.slice(cut).join('')
    expect([said, said.slice(-600)].map((known) => [...longMarkdown(1000, known)].join(''))).toEqual([rest, rest])
  }
})

test('a steered plan goes on from where it was if its host changes', async () => {
  const chat = await start()
  await chat.host.update(chat.id, { options: { model: 'swift', permissionMode: 'plan' } })
  await chat.send('Mend it')
  for (const steer of ['Mind the tests', 'And the docs']) {
    const { id } = await chat.prompt()
    await chat.host.send(chat.id, { id: steer, text: steer, steer: true })
    await chat.restart()
    await chat.host.answer(chat.id, id, { decision: 'allow' })
  }
  await cutInText(chat)
  const snapshot = await chat.status('idle')
  expect(snapshot.items.flatMap(({ name }) => name ?? [])).toEqual(['propose_plan', 'search', 'edit', 'test'])
  expect(textsOf(snapshot).join('')).toMatch(
    /^I heard you: “Mind the tests”.I heard you: “And the docs”.All three[^A]*$/,
  )
})

test.each([
  ['hello', { decision: 'allow' }],
  ['/question', { decision: 'reply', answers: { order: ['Append, then show'] } }],
  ['/subagent', undefined],
])('the scene of "%s" says and does the same if its host changes at each stage', async (message, answer) => {
  const play = async (isCut) => {
    const chat = await start()
    await chat.send(message)
    if (isCut && message === 'hello') await cutInText(chat)
    if (answer) {
      const { id } = await chat.prompt()
      if (isCut) await chat.restart()
      await chat.host.answer(chat.id, id, answer)
    }
    if (isCut) await cutInText(chat)
    const snapshot = await chat.status('idle')
    const others = snapshot.items
      .filter(({ kind }) => kind !== 'text')
      .map(({ kind, text, status }) => [kind, text, status])
    return [textsOf(snapshot).join(''), others]
  }
  const [cut, whole] = await Promise.all([play(true), play(false)])
  expect(cut).toEqual(whole)
})
