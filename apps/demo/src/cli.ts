#!/usr/bin/env node
import { homedir } from 'node:os'
import { join } from 'node:path'
import { errorInfo, hasCode } from '@inkfirst/core'
import { Command, InvalidArgumentError, Option } from 'commander'
import { FORMATS } from './export.ts'
import { importChats } from './import.ts'
import type { ServeOptions } from './serve.ts'
import { print, warn } from './terminal.ts'
import { withHost } from './wiring.ts'

const program = new Command('inkfirst').description('Agent chats on an ordered, crash-safe journal')
const command = (name: string, description: string): Command =>
  program
    .command(name)
    .description(description)
    .option('--data <dir>', 'where the chats are kept', join(homedir(), '.inkfirst'))

command('serve', 'serve the chat page and its API on loopback')
  .option('--port <number>', '0 picks a free one', parsePort, 4680)
  .option('--token <token>', "the API's token (default: a fresh one)")
  .option('--no-open', "don't open a browser")
  .option('--no-semantic', 'run without semantic search')
  .action(async (options: ServeOptions) => (await import('./serve.ts')).serve(options))

command('import [path...]', 'import old chats from files or folders, by default all that can be found')
  .option('--json', 'print the result as JSON', false)
  .action((paths: string[], { data, json }: { data: string; json: boolean }) =>
    withHost(data, (host) => importChats(host, paths, json)),
  )

command('export <id>', 'print a whole chat')
  .addOption(new Option('--format <format>').choices(Object.keys(FORMATS)).default('md'))
  .action((id: string, { data, format }: { data: string; format: keyof typeof FORMATS }) =>
    withHost(data, async (host) => print(FORMATS[format](await host.export(id)))),
  )

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.')
  return Number(text)
}

await program.parseAsync().catch((error: unknown) => {
  if (hasCode(error, 'EPIPE')) return // The reader, `head` say, has had enough.
  warn(errorInfo(error).message)
  process.exitCode = 1
})
