import { inOrder, scratch, startModel } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { claude, codex } from '../providers.ts'
import { start, STOPPED } from './world.ts'

// The real programs, against a scripted model on loopback.

const PLAN = '## Paint the door\n\n1. Sand it\n2. **Paint** it'
const TASKS = ['Sand', 'Paint']

/** How each program's model proposes a plan, begins a to-do list, and gives its two tasks these statuses. */
const AGENTS = [
  {
    ...claude,
    propose: ({ body }) => [
      [
        {
          tool: 'Write',
          input: { file_path: /\/[\w/-]+\/plans\/[\w-]+\.md/.exec(JSON.stringify(body))[0], content: PLAN },
        },
      ],
      [{ tool: 'ExitPlanMode', input: {} }],
    ],
    begin: [
      [{ tool: 'ToolSearch', input: { query: 'select:TaskCreate,TaskUpdate' } }],
      ...TASKS.map((subject) => [{ tool: 'TaskCreate', input: { subject, description: subject } }]),
    ],
    mark: (...statuses) =>
      statuses.map((status, at) => ({ tool: 'TaskUpdate', input: { taskId: `${at + 1}`, status } })),
  },
  {
    ...codex,
    propose: () => [[{ text: [`<proposed_plan>\n${PLAN}\n</proposed_plan>`] }]],
    begin: [],
    mark: (...statuses) => [
      { tool: 'update_plan', input: { plan: statuses.map((status, at) => ({ step: TASKS[at], status })) } },
    ],
  },
]

async function world(agent, script) {
  const model = await startModel(agent.dialect, script)
  const { served, open } = await start(agent.env(scratch(), model), { viewport: { width: 1100, height: 1400 } })
  const tab = await open(await served.create(agent.name, agent.asksFirst))
  await tab.status('Idle')
  return { model, tab, page: tab.page }
}

describe.each(AGENTS)('$name', (agent) => {
  test('is steered at its next step, and a Stop gives back what it has not heard', async () => {
    const script = inOrder([agent.shell('touch made')], [{ text: ['Blue ', 'it is'] }, 'hang'])
    const { tab, model } = await world(agent, script)
    const steer = async (text) => {
      await tab.box.fill(text)
      await tab.button('Steer').click()
      await expect.poll(tab.waiting).toEqual([expect.stringMatching(`^Steering ${text}`)])
    }
    await tab.send('Paint the door')
    await tab.status('Needs you')
    await steer('Make it blue')
    await tab.button('Allow').click()
    await expect.poll(async () => (await tab.items()).slice(-2)).toEqual(['Make it blue Steered', 'Blue it is'])
    expect(JSON.stringify(model.requests[1].body)).toMatch(/touch made.*Make it blue/)

    await steer('Or green')
    await tab.button('Stop').click()
    await tab.shows(STOPPED)
    await expect.poll(() => tab.box.inputValue()).toBe('Or green')
    await tab.send('Go on')
    await tab.shows('ok')
    const sent = JSON.stringify(model.requests.at(-1).body)
    expect([sent.split('Make it blue').length - 1, sent.includes('Or green')]).toEqual([1, false])
  })

  test('is put in plan mode, shows its plan, and is followed through a to-do list', async () => {
    const { tab, page, model } = await world(agent)
    let goOn
    const wait = new Promise((resolve) => (goOn = resolve))
    model.script = (request) => {
      model.script = inOrder(
        ...agent.propose(request),
        ...agent.begin,
        agent.mark('in_progress', 'pending'),
        [{ wait }, ...agent.mark('completed', 'completed')],
        [{ text: ['Painted'] }],
      )
      return model.script(request)
    }
    await tab.pick('Mode', /^Plan/)
    await tab.button('Mode: Plan').waitFor()
    await tab.send('Plan the door')
    const plan = page.getByRole('region', { name: 'Plan to approve' })
    await plan.getByRole('heading', { name: 'Paint the door' }).waitFor()
    expect(await plan.getByRole('listitem').allInnerTexts()).toEqual(['Sand it', 'Paint it'])
    await tab.button('Allow').click()
    await tab.shows(/^Mode: /)
    await tab.button('Mode: Plan').waitFor({ state: 'detached' })

    await expect.poll(tab.checklist).toEqual(['In progress: Sand', 'To do: Paint'])
    goOn()
    await tab.shows('Painted')
    await tab.status('Idle')
    await expect.poll(tab.checklist).toEqual(['Done: Sand', 'Done: Paint'])
    expect((await tab.items()).filter((text) => /^(Task|update_plan)/.test(text))).toEqual([])
    expect(await tab.usage()).toMatch(/^Context \d+% used/)
    await tab.box.fill('/compa')
    await page.getByRole('option', { name: /^\/compact/ }).waitFor()
  })
})
