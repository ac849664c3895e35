import { claudeFormat } from '@inkfirst/adapter-claude'
import type { Export } from '@inkfirst/host'
import { jsonFormat, markdownFormat } from '@inkfirst/host/formats'
import { plain, plainJson } from './terminal.ts'

type Format = (chat: Export) => AsyncIterable<string>

/** The export formats, made safe to print in a terminal. */
export const FORMATS = {
  json: escaped(jsonFormat, plainJson),
  md: escaped(markdownFormat, plain),
  claude: escaped(claudeFormat, plainJson),
}

function escaped(format: Format, escape: (text: string) => string): Format {
  return async function* (chat) {
    for await (const part of format(chat)) yield escape(part)
  }
}
