import { claudeTranscript } from '@inkfirst/adapter-claude'
import type { Item } from '@inkfirst/core'
import type { Export } from '@inkfirst/host'
import { json, plain } from './terminal.ts'

export const FORMATS = {
  /** A snapshot with every item, written as the items are read. */
  async *json(chat: Export): AsyncGenerator<string> {
    const { items: _none, ...snapshot } = chat.snapshot
    yield `${json(snapshot).slice(0, -1)},"items":[`
    let separator = ''
    for await (const item of chat.items()) {
      yield separator + json(item)
      separator = ','
    }
    yield ']}\n'
  },

  async *md(chat: Export): AsyncGenerator<string> {
    yield plain(`# ${chat.snapshot.title}\n`)
    let speaker = ''
    for await (const item of chat.items()) {
      const now = item.kind === 'notice' ? speaker : item.kind === 'user' || item.kind === 'command' ? 'User' : 'Agent'
      if (now !== speaker) yield `\n## ${(speaker = now)}\n`
      yield plain(`\n${item.parent === undefined ? markdown(item) : quoted(markdown(item))}\n`)
    }
  },

  async *claude(chat: Export): AsyncGenerator<string> {
    for (const line of claudeTranscript(await chat.history(), chat.snapshot.state.settings.cwd)) yield `${json(line)}\n`
  },
}

function markdown(item: Item): string {
  switch (item.kind) {
    case 'text':
      return item.text
    case 'user':
    case 'command': {
      const attachments = (item.attachments ?? []).map(
        ({ type, source }) => `![${type}](data:${source.media_type};base64,${source.data})`,
      )
      const isUnsent = item.delivery === 'withdrawn' || item.delivery === 'rejected'
      return [
        item.kind === 'user' ? item.text : fenced(item.text),
        ...attachments,
        ...(isUnsent ? ['_Not sent._'] : []),
      ].join('\n\n')
    }
    case 'thinking':
      return quoted(`_Thinking_\n\n${item.text}`)
    case 'tool':
      return [
        `**${item.name}** (${item.status})`,
        fenced(JSON.stringify(item.input, null, 2), 'json'),
        fenced(item.diff ?? item.text),
      ].join('\n\n')
    case 'prompt':
      return quoted(`${item.text}\n\n${item.answer ? `Answer: ${JSON.stringify(item.answer)}` : 'Not answered.'}`)
    case 'notice':
      return item.reason === 'output' ? fenced(item.text) : quoted(item.text)
  }
}

function quoted(text: string): string {
  return text.replace(/^/gm, '> ')
}

/** The fence is longer than any run of backticks inside it. */
function fenced(text: string, language = ''): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3))
  return `${fence}${language}\n${text}\n${fence}`
}
