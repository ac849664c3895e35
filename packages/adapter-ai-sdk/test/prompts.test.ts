import { claudeAgent } from '@inkfirst/adapter-claude'
import { anthropic, claudeEnv, inOrder, scratch, startModel } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { anyTool, App, expectLines, lines, modelAgent, puppetTurn } from './setup.ts'

async function asked(chat, matches = (part) => part.state === 'approval-requested') {
  const find = () => chat.lastMessage?.parts.find(matches)
  await expect.poll(find).toBeDefined()
  return find()
}

test.each([
  [true, 'output-available'],
  [false, 'output-denied'],
])("an approval is its call's, and is answered with %s after a reload", async (approved, state) => {
  const tools = { pay: anyTool({ needsApproval: true, execute: () => 'paid' }) }
  const app = new App((await modelAgent([[{ tool: 'pay', input: { sum: 1 } }]], { tools })).agent)
  const [first, second] = [app.tab(), app.tab()]
  const sent = first.sendMessage({ text: 'go' })
  await asked(first)
  const resumed = second.resumeStream()
  const { type, input, approval } = await asked(second)
  expect([type, input, approval.descriptor.text]).toEqual(['tool-pay', { sum: 1 }, 'Allow pay?'])
  await second.addToolApprovalResponse({ id: approval.id, approved })
  await Promise.all([sent, resumed])
  for (const tab of [first, second, await app.loaded()])
    expect(lines(tab)).toEqual(['user: go', `assistant: [tool-pay ${state}]|ok`])
  await expect(first.answer(approval.id, { decision: 'allow' })).rejects.toMatchObject({ code: 'conflict' })
})

test('an approval with a key of its own, as from Codex, is asked the same way, and Stop cancels one', async () => {
  const { puppet, chat, emit } = await puppetTurn()
  const prompt = { kind: 'approval', text: 'Run it?', tool: 'shell', input: { command: 'ls' } }
  emit({ type: 'prompt', key: 'request_1', prompt })
  const { input, approval } = await asked(chat)
  expect(input).toEqual(prompt)
  await chat.addToolApprovalResponse({ id: approval.id, approved: true })
  expect(puppet.session.answers).toEqual([['request_1', { decision: 'allow' }]])
  emit({ type: 'prompt', key: 'request_2', prompt })
  await chat.stop()
  await expectLines(
    chat,
    'user: go',
    'assistant: [tool-approval output-available]|[tool-approval output-error]|[stopped]',
  )
})

test("the real Claude Code's approval and question are answered", async () => {
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'Which?', header: 'Colour', options, multiSelect: false }]
  const script = inOrder(
    [{ tool: 'Bash', input: { command: 'touch made' } }],
    [{ tool: 'AskUserQuestion', input: { questions } }],
  )
  const model = await startModel(anthropic, script)
  const chat = new App(claudeAgent({ env: claudeEnv(scratch(), model) })).tab()
  const done = chat.sendMessage({ text: 'go' })
  const { type, approval } = await asked(chat)
  expect(type).toBe('tool-Bash')
  await chat.addToolApprovalResponse({ id: approval.id, approved: true })
  const { data } = await asked(chat, (part) => part.data?.open)
  await chat.answer(data.id, { decision: 'reply', answers: { [data.questions[0].id]: ['Blue'] } })
  await done
  expect(model.requests.at(-1).said.findLast(({ role }) => role === 'result').text).toContain('Blue')
  expect(lines(chat)[1]).toBe(
    'assistant: [tool-Bash output-available]|[tool-AskUserQuestion output-available]|[data-question]|ok',
  )
})
