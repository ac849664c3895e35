import type { Host, ImportResult } from '@inkfirst/host'
import { json, plain, warn } from './terminal.ts'

export async function importChats(host: Host, paths: string[], asJson: boolean): Promise<void> {
  const results: ImportResult[] = []
  for await (const result of host.import(paths)) {
    results.push(result)
    if (result.error) warn(result.error.message)
    else if (!asJson) console.log(plain(`${result.id}  ${result.path}`))
  }
  const chats = results.filter((result) => !result.error)
  const failed = results.filter((result) => result.error)
  if (asJson) console.log(json({ chats, failed }))
  else if (results.length === 0) console.log('No old chats were found.')
  if (failed.length) process.exitCode = 1
}
