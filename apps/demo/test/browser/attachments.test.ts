import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { demoChat, PIXEL } from './world.ts'

const file = (name, text, encoding?) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(text, encoding),
})
const choose = (tab, ...files) => tab.page.locator('[type=file]').setInputFiles(files)
const names = (tab, within) => () => tab.page.locator(`${within} .thumbnail`).allInnerTexts()

/** Pastes or drops a text file, and presses Enter in the same tick if asked to. */
function give(target, type, name, sends = false) {
  return target.evaluate(
    (target, [type, name, sends]) => {
      const data = new DataTransfer()
      data.items.add(new File(['Some text'], name))
      const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true }
      target.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init))
      if (sends) target.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }))
    },
    [type, name, sends],
  )
}

test('files keep their names in the draft, the queue, the message, a resend and a download', async () => {
  const { tab, page } = await demoChat()
  await tab.send('/question')
  await choose(tab, file('grüße.md', '# Grüße\r\n'), file('dot.png', PIXEL, 'base64'), file('empty.txt', ''))
  await expect.poll(names(tab, '.composer')).toEqual(['grüße.md', 'dot.png', 'empty.txt'])
  await tab.send('Read these')
  await expect.poll(tab.waiting).toEqual(['Queued Read these grüße.md, dot.png, empty.txt'])
  await tab.button('Stop').click()
  await expect.poll(() => tab.box.inputValue()).toBe('Read these')
  await tab.button('Send').click()
  await tab.button('Deny').click()
  await tab.status('Idle')

  await tab.button('Edit and resend').last().click()
  await page.getByText('Files that the agent changed since then are not changed back.').waitFor()
  await tab.button('Remove empty.txt').click()
  await tab.button('Resend').click()
  await tab.shows('grüße.md dot.png Read these')
  const [download] = await Promise.all([page.waitForEvent('download'), tab.button('grüße.md').click()])
  expect(readFileSync(await download.path(), 'utf8')).toBe('# Grüße\r\n')
  await tab.button('dot.png').click()
  const [image] = await Promise.all([page.waitForEvent('download'), tab.button('Download').click()])
  expect(image.suggestedFilename()).toBe('dot.png')
})

test('a file counts as what its bytes are, and a bad one is named and does not refuse the others', async () => {
  const { tab, served, chat } = await demoChat()
  const misnamed = { ...file('photo.jpg', PIXEL, 'base64'), mimeType: 'image/jpeg' }
  await choose(
    tab,
    file('a.out', '\0\x01'),
    misnamed,
    file('latin.txt', 'café au lait', 'latin1'),
    file('big.log', 'é'.repeat(2 ** 21 + 1)),
  )
  await expect.poll(tab.alerts).toMatch(/^a\.out is not a PNG.* latin\.txt is not .* big\.log is larger than 4 MiB\.$/)
  await tab.send('Look')
  await tab.shows('photo.jpg Look')
  expect((await served.read(chat)).items[0].attachments).toMatchObject([{ source: { media_type: 'image/png' } }])
})

test('a drop on the transcript attaches, tabs share the files, and Enter waits for a pasted one', async () => {
  const { tab, page, open, chat } = await demoChat()
  const other = await open(chat)
  await other.status('Idle')
  await page.bringToFront()
  await give(page.getByRole('region', { name: 'Conversation' }), 'drop', 'dropped.ts')
  await expect.poll(names(other, '.composer')).toEqual(['dropped.ts'])
  await tab.box.fill('Both')
  await give(tab.box, 'paste', 'pasted.ts', true)
  await tab.shows('dropped.ts pasted.ts Both')
  await expect.poll(names(other, '.composer')).toEqual([])
})
