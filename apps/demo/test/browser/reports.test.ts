import { clearedEnv, scratch } from '@inkfirst/lab'
import { expect, test } from 'vitest'
import { demoChat, seed, start } from './world.ts'

test('plan mode shows the plan as Markdown, and one checklist then follows the work', async () => {
  const { tab, page } = await demoChat(undefined, { viewport: { width: 1100, height: 1400 } })
  await tab.pick('Model', 'Swift')
  await tab.button('Model: Swift').waitFor()
  await tab.pick('Mode', 'Plan first')
  await tab.button('Mode: Plan first').waitFor()
  await tab.send('Mend it')
  const plan = page.getByRole('region', { name: 'Plan to approve' })
  await expect.poll(() => plan.getByRole('listitem').allInnerTexts()).toContain('Call journal.append before show.')
  await tab.button('Allow').click()
  await tab.shows('Mode: Ask before edits')
  await expect
    .poll(tab.checklist)
    .toEqual(['Done: Find each place that saves late', 'In progress: Append before showing', 'To do: Run the tests'])
  expect(await page.locator('.dock .checklist').count()).toBe(1)
  expect(await tab.usage()).toMatch(/^Context 24% used 48K of 200K tokens Pretend limit 30% used Resets .*\d:\d\d/)

  await page.getByRole('region', { name: 'Approval needed' }).getByRole('button', { name: 'Allow' }).click()
  await tab.status('Idle')
  await tab.shows(/^3 of 3 done Find each/)
  expect(await page.locator('.checklist').count()).toBe(1)
  await tab.button('The plan').click()
  await tab.shows(/Allowed The plan src\/reply.ts shows each delta before/)
})

test('a running turn shows its time, and a finished one how long it took', async () => {
  const { tab, page } = await demoChat()
  await tab.send('/count 100000 100')
  await expect.poll(() => page.getByRole('timer').innerText()).toMatch(/^([2-9]|\d\d) s$/)
  await tab.button('Stop').click()
  await page.getByText(/^Took \d+ s$/).waitFor()
})

test('calls that keep the checklist show only if they fail, and a reached limit shows until it resets', async () => {
  const env = clearedEnv(scratch())
  const call = (key, isError) => [
    { type: 'tool_call', key, name: 'TodoWrite', input: {}, details: { isChecklist: true } },
    { type: 'tool_result', key, content: [], isError },
  ]
  const limit = (id, resetsAt) => ({ id, label: id, isReached: true, resetsAt })
  await seed(
    env,
    ...call('kept', false),
    { type: 'checklist', entries: [{ text: 'Only step', status: 'done' }] },
    ...call('refused', true),
    { type: 'context_use', tokens: 1234 },
    { type: 'rate_limits', limits: [limit('Past', '2020-01-01T00:00:00Z'), limit('Weekly', '2100-01-04T09:30:00Z')] },
  )
  const tab = await (await start(env, { timezoneId: 'UTC' })).open('chat')
  await expect.poll(tab.items).toEqual(['Go on', '1 of 1 done Only step', 'TodoWrite Failed'])
  expect(await tab.alerts()).toBe('Limit reached: Weekly Resets Mon, Jan 4, 9:30 AM.')
  expect(await tab.usage()).toBe('Context 1.2K tokens Weekly 100% used Resets Mon, Jan 4, 9:30 AM')
})
