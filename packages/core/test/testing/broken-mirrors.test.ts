import { mirrorChecks } from '@inkfirst/core/testing'
import { MemoryMirror } from '@inkfirst/lab'
import { expect, test } from 'vitest'

class SoundMirror extends MemoryMirror {
  async search({ text, chat: only, project, since = 0, until = Infinity, metadata = {}, limit = 20 }) {
    const hits = []
    for (const [chat, { chat: row, items }] of this.chats) {
      if ((only ?? chat) !== chat || (project ?? row.project) !== row.project) continue
      if (Object.entries(metadata).some(([name, value]) => row.metadata?.[name] !== value)) continue
      for (const { id, time, text: snippet } of items.values())
        if (text.trim() && snippet.includes(text) && time >= since && time < until)
          hits.push({ chat, item: id, snippet })
    }
    return hits.slice(0, limit)
  }
}

/** `change` gives the methods to replace, and may call the sound mirror's. */
async function failuresOf(change) {
  const failures = []
  for (const check of mirrorChecks) {
    const sound = new SoundMirror()
    const mirror = Object.assign(Object.create(sound), change(sound))
    await check.run(() => mirror).catch(() => failures.push(check.name))
  }
  return failures
}

const nothing = async () => {}

test('a sound mirror passes, with or without a search', async () => {
  expect([await failuresOf(() => ({})), await failuresOf(() => ({ search: undefined }))]).toEqual([[], []])
})

test.each([undefined, nothing, async () => []])('a mirror that does nothing fails every check (%#)', async (search) => {
  expect(await failuresOf(() => ({ apply: nothing, search }))).toEqual(mirrorChecks.map(({ name }) => name))
})

test.each(
  Object.entries({
    'stores only cursors': (sound) => ({ apply: (chat, batch) => sound.apply(chat, { ...batch, items: [] }) }),
    'ignores a rewind': (sound) => ({ apply: (chat, batch) => sound.apply(chat, { ...batch, dropFrom: undefined }) }),
    'ignores a purge': () => ({ purge: nothing }),
    'ignores a clear': () => ({ clear: nothing }),
    'forgets everything when it closes': (sound) => ({ close: () => sound.clear() }),
    'has a search that does nothing': () => ({ search: nothing }),
    'has a search that finds nothing': () => ({ search: async () => [] }),
    "ignores a search's filter": (sound) => ({ search: ({ text, limit }) => sound.search({ text, limit }) }),
  }),
)('a mirror that %s fails', async (_, change) => {
  expect(await failuresOf(change)).not.toEqual([])
})
