import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ChatEvent, fold, initialState, validateEntry } from '@inkfirst/core'
import { AppEvent } from '@inkfirst/core/internal'
import { Puppet, scratch, TestChat } from '@inkfirst/lab'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { entriesOf, NAMES, pinned } from './pinned.ts'

// People have files like these. If a test here fails, mend the code: a pinned journal never changes.

function opened(name: string) {
  const home = scratch()
  const agent = new Puppet()
  mkdirSync(join(home, 'chats'))
  writeFileSync(join(home, 'chats', 'chat.jsonl'), pinned(name).bytes)
  return { agent, chat: new TestChat(home, { agents: { agent } }) }
}

describe.each(NAMES)('the pinned journal "%s"', (name) => {
  const { bytes, sha256, snapshot, history } = pinned(name)

  test('is byte for byte as it was pinned', () => {
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256)
  })

  test('opens to its items, state and history', async () => {
    const { chat } = opened(name)
    expect(await chat.host.read(chat.id, { layout: true })).toMatchObject(snapshot)
    expect(await (await chat.host.export(chat.id)).history()).toMatchObject(history)
    expect(readFileSync(chat.file).equals(bytes), 'only a crash needs repair').toBe(name !== 'crashed')
  })
})

test.each(['conversation', 'rewinds', 'imported'])(
  '"%s" folds to the same state without its checkpoints',
  async (name) => {
    const entries = (await entriesOf(name)).map((entry) =>
      entry.type === 'segment_sealed' ? { ...entry, fold: 0 } : entry,
    )
    expect(entries.map(validateEntry).reduce(fold, initialState)).toMatchObject(pinned(name).snapshot.state)
  },
)

test.each(NAMES.filter((name) => name !== 'newer'))('"%s" takes another turn', async (name) => {
  const { chat, agent } = opened(name)
  await chat.send('more')
  agent.session.reply('gladly')
  await chat.restart()
  expect((await chat.outline()).slice(-2)).toEqual(['user: more', 'text: gladly'])
})

test('the journal of a newer version refuses writes by name, and is left as it is', async () => {
  const { chat } = opened('newer')
  await expect(chat.send('more')).rejects.toMatchObject({ code: 'newer_format' })
  await expect(chat.host.update(chat.id, { title: 'New' })).rejects.toMatchObject({ code: 'newer_format' })
  await chat.restart()
  expect(readFileSync(chat.file).equals(pinned('newer').bytes)).toBe(true)
})

/** Each field's path, and each fixed value as `path=value`. */
function partsOfSchema(schema, path: string): string[] {
  const inner = [schema.oneOf, schema.anyOf, schema.prefixItems, schema.items].flat().filter(Boolean)
  return [
    path,
    ...(schema.enum ?? ('const' in schema ? [schema.const] : [])).map((value) => `${path}=${value}`),
    ...inner.flatMap((each) => partsOfSchema(each, path)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => partsOfSchema(field, `${path}.${name}`)),
  ]
}

function partsOfValue(value, path: string): string[] {
  if (Array.isArray(value)) return [path, ...value.flatMap((each) => partsOfValue(each, path))]
  if (typeof value !== 'object' || value === null) return [path, `${path}=${value}`]
  return [path, ...Object.entries(value).flatMap(([name, field]) => partsOfValue(field, `${path}.${name}`))]
}

test('every line type, field and fixed value in the schema is in a pinned journal', async () => {
  const entries = (await Promise.all(NAMES.filter((name) => name !== 'newer').map(entriesOf))).flat()
  const used = new Set(entries.flatMap((entry) => partsOfValue(entry, entry.type.split('.')[0])))
  const wanted = [
    ...ChatEvent.options.flatMap((schema) => partsOfSchema(z.toJSONSchema(schema), schema.shape.type.value)),
    ...partsOfSchema(z.toJSONSchema(AppEvent), 'app'),
  ]
  expect(wanted).toContain('prompt.prompt.questions.options.label')
  // Those are only in previews, and a message's line has its attachments' names in `files`.
  const neverWritten = /^\w+\.(fullLength|shortened)$|^user\.message\..*\.name$/
  expect(wanted.filter((part) => !used.has(part) && !neverWritten.test(part))).toEqual([])
})
