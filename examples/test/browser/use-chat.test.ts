import { anthropic, clearedEnv, inOrder, launchChromium, scratch, startModel } from '@inkfirst/lab'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../run.ts'

test('4: a reply survives a reload and stops, and another user cannot see it', async () => {
  const model = await startModel(anthropic, inOrder([{ text: ['So far'] }, 'hang']))
  const env = { ...clearedEnv(scratch()), ANTHROPIC_BASE_URL: `${model.url}/v1`, ANTHROPIC_API_KEY: 'dummy' }
  const { url, output } = await serve('4-use-chat', env)
  const password = /password (\S+)/.exec(output)[1]
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const signIn = (username) => browser.newPage({ httpCredentials: { username, password } })

  const page = await signIn('first')
  const said = () => page.locator('p').allInnerTexts()
  await page.goto(url)
  await page.getByRole('textbox').fill('Go')
  await page.keyboard.press('Enter')
  await expect.poll(said).toEqual(['Go', 'So far'])
  await page.reload()
  await expect.poll(said).toEqual(['Go', 'So far'])

  const api = `${url}/api/chat?chat=${page.url().split('#')[1]}`
  await page.getByRole('button').click()
  await expect.poll(async () => (await page.request.get(api)).text()).toContain('"reason":"stopped"')
  expect((await (await signIn('second')).request.get(api)).status()).toBe(404)
  expect((await fetch(api)).status).toBe(401)
})
