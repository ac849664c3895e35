import { inOrder } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { world } from './world.ts'

// The real Claude Code's to-do list.

const load = (...names: string[]) => [{ tool: 'ToolSearch', input: { query: `select:${names.join(',')}` } }]
const loadTasks = load('TaskCreate', 'TaskUpdate', 'TaskList')
const create = (subject: string) => [{ tool: 'TaskCreate', input: { subject, description: `Do ${subject}` } }]
const update = (taskId: string, input) => [{ tool: 'TaskUpdate', input: { taskId, ...input } }]
const list = [{ tool: 'TaskList', input: {} }]
const shown = ({ state }) => state.checklist.entries.map(({ text, status }) => `${text}: ${status}`)

test('the Task tools keep one checklist', async () => {
  const { chat } = await world([
    loadTasks,
    ...['Sand', 'Prime', 'Paint'].map(create),
    update('1', { status: 'completed' }),
    update('2', { status: 'deleted' }),
    update('3', { status: 'in_progress', subject: 'Paint twice' }),
    update('9', { status: 'completed' }),
  ])
  const snapshot = await chat.turn('go')
  expect(shown(snapshot)).toEqual(['Sand: done', 'Paint twice: active'])
  expect(snapshot.items.filter(({ part }) => part?.type === 'checklist')).toHaveLength(1)
  expect(snapshot.items.filter(({ kind, details }) => kind === 'tool' && !details?.isChecklist)).toMatchObject([
    { name: 'ToolSearch' },
  ])
})

test.each(['resumed', 'rebuilt', 'compacted and rebuilt'])('a session that is %s goes on with it', async (how) => {
  const place = await world([
    loadTasks,
    create('Sand'),
    create('Prime'),
    create('Paint'),
    update('1', { status: 'deleted' }),
  ])
  const { chat, model, said, loseSession, sessions } = place
  await chat.turn('go')
  if (how.startsWith('compacted')) await chat.turn('/compact')
  await (how === 'resumed' ? chat.restart() : loseSession())
  // A model that no longer has the calls must look the ids up.
  const [prime, paint, added] = how.startsWith('compacted') ? ['1', '2', '3'] : ['2', '3', '4']
  model.script = inOrder(loadTasks, update(prime, { status: 'completed' }), create('Tidy'), list)
  expect(shown(await chat.turn('go on'))).toEqual(['Prime: done', 'Paint: pending', 'Tidy: pending'])
  expect(said('result').at(-1)).toContain(
    `#${prime} [completed] Prime\n#${paint} [pending] Paint\n#${added} [pending] Tidy`,
  )
  expect(sessions()).toBe(how === 'resumed' ? 1 : 2)
})

test("a subagent's own tasks stay out of it, also after a resume", async () => {
  const start = [{ tool: 'Agent', input: { description: 'Help', prompt: 'Help', run_in_background: false } }]
  const inner = [create('Inner'), update('1', { status: 'in_progress' }), [{ text: ['Done'] }]]
  const { chat, model } = await world([loadTasks, create('Sand'), start, ...inner])
  expect(shown(await chat.turn('go'))).toEqual(['Sand: active'])
  await chat.restart()
  model.script = inOrder(create('Paint'))
  expect(shown(await chat.turn('go on'))).toEqual(['Sand: active', 'Paint: pending'])
})

test('TodoWrite keeps it too', async () => {
  const write = (...statuses: string[]) => {
    const todos = statuses.map((status, index) => ({ content: `Step ${index}`, activeForm: 'Stepping', status }))
    return [{ tool: 'TodoWrite', input: { todos } }]
  }
  const replies = [
    load('TodoWrite'),
    write('in_progress', 'pending'),
    write('completed', 'in_progress'),
    write('wrong'),
  ]
  const { chat } = await world(replies, {}, { env: { CLAUDE_CODE_ENABLE_TASKS: '0' } })
  expect(shown(await chat.turn('go'))).toEqual(['Step 0: done', 'Step 1: active'])
})
