import { markdownFormat } from '@inkfirst/host/formats'
import { expect, test } from 'vitest'

test('a reply that was continued is exported as one text, also from inside a code fence', async () => {
  const items = [
    { kind: 'user', text: 'Go' },
    { kind: 'text', text: '```js\nle', continued: true },
    { kind: 'thinking', text: 'Hm' },
    { kind: 'text', text: 't a', continued: true },
    { kind: 'text', text: '\n```' },
    { kind: 'user', text: 'More' },
    { kind: 'text', text: 'Cut', continued: true },
  ].map((item, id) => ({ id, status: 'done', ...item }))
  let document = ''
  for await (const part of markdownFormat({ snapshot: { title: 'T' }, items: () => items })) document += part
  expect(document).toBe(
    '# T\n\n## User\n\nGo\n\n## Agent\n\n```js\nlet a\n```\n\n> _Thinking_\n> \n> Hm\n\n## User\n\nMore\n\n## Agent\n\nCut\n',
  )
})
