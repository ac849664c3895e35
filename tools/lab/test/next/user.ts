import type { Browser, Page } from 'playwright-core'
import { expect, onTestFailed, onTestFinished } from 'vitest'

/** What a user sees and does in one tab of the example. */
export class Tab {
  constructor(readonly page: Page) {}

  static async signIn(browser: Browser, url: string, name: string) {
    const context = await browser.newContext({ baseURL: url, timezoneId: 'Pacific/Auckland' })
    context.setDefaultTimeout(60_000)
    const errors = []
    context.on('weberror', (event) => errors.push(event.error().message))
    const tab = new Tab(await context.newPage())
    let shown = ''
    onTestFailed(() => console.log(shown))
    onTestFinished(async () => {
      shown = await tab.page.innerText('body').catch(String)
      await context.close()
      expect(errors).toEqual([])
    })
    await tab.page.goto('/')
    await tab.page.getByLabel('Name').fill(name)
    await tab.click('Continue')
    await tab.untilLive()
    return tab
  }

  get chat() {
    return new URL(this.page.url()).pathname.split('/').at(-1)
  }

  /** The usage appears once the page's scripts run and its list is connected. */
  untilLive = () => this.page.getByText(/\d tokens used/).waitFor()
  click = (name: string) => this.page.getByRole('button', { name, exact: true }).click()
  replies = () => this.page.locator('[data-role=assistant]').allInnerTexts()
  lastReply = async () => (await this.replies()).at(-1) ?? ''
  listed = () => this.page.locator('nav a').allInnerTexts()
  tokens = async () => Number((await this.page.getByText('tokens used').innerText()).replaceAll(/\D/g, ''))
  count = async () => (await this.lastReply()).split(' ').length

  async another(path: string) {
    const tab = new Tab(await this.page.context().newPage())
    await tab.page.goto(path)
    await tab.untilLive()
    return tab
  }

  async send(text: string) {
    await this.page.getByLabel('Message', { exact: true }).fill(text)
    await this.click('Send')
  }

  async expectReply(text: string) {
    await expect.poll(this.lastReply).toContain(text)
    await this.page.locator('[role=log][aria-busy=false]').waitFor()
  }

  /** Waits until the mock model's count has gone further than it is now. */
  async expectCounting() {
    await expect.poll(this.count).toBeGreaterThan((await this.count()) + 10)
  }

  /** Stops the count, which must be one reply with no number lost or repeated. */
  async expectUnbrokenCount() {
    await this.click('Stop')
    await this.expectReply('you stopped')
    const [text, ...notices] = (await this.lastReply()).split(/\n+/)
    expect(text).toBe(Array.from(text.split(' '), (_, index) => index + 1).join(' '))
    expect((await this.replies()).filter((reply) => /^\d/.test(reply))).toHaveLength(1)
    expect(notices).toHaveLength(1)
  }
}
