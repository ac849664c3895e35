import { launchChromium } from '../../lab/src/chromium.ts'
import { timed } from './measure.ts'

/** Each time runs until Chromium shows the result, and includes Playwright's round trips. */
export async function throughPage(link: string): Promise<Record<string, number>> {
  const browser = await launchChromium()
  try {
    const page = await browser.newPage()
    const composer = page.getByRole('textbox', { name: 'Message' })
    const step = (act: () => Promise<unknown>, shown: { waitFor(): Promise<void> }): Promise<number> =>
      timed(() => act().then(() => shown.waitFor()))
    await page.goto(link)
    await page.goto('about:blank')
    const open = await step(() => page.goto(`${link}&chat=chat`), page.locator('.item').last())
    await composer.fill('/count 100000 5')
    const send = await step(() => composer.press('Enter'), page.locator('.item', { hasText: /^1 2/ }))
    const stop = await step(() => composer.press('Escape'), page.getByRole('status').filter({ hasText: 'Idle' }))
    return { 'page: open': open, 'page: send, to the first words': send, 'page: Stop': stop }
  } finally {
    await browser.close()
  }
}
