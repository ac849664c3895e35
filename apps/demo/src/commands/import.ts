import type { Host, ImportResult } from '@inkfirst/host'
import { Progress } from '../progress.ts'
import { json, plain, warn } from '../terminal.ts'

export async function importChats(host: Host, paths: string[], asJson: boolean): Promise<void> {
  const results: ImportResult[] = []
  const progress = new Progress('Importing')
  for await (const result of host.import(paths)) {
    results.push(result)
    progress.update(results.length, results.length + result.left)
  }
  progress.stop()
  const chats = results.flatMap(({ id, path }) => (id ? { id, path } : []))
  const failed = results.flatMap(({ path, error }) => (error ? { path, error } : []))
  for (const { error } of failed) warn(error.message)
  if (asJson) console.log(json({ chats, failed }))
  else if (results.length === 0) console.log('No old chats were found.')
  else for (const { id, path } of chats) console.log(plain(`${id}  ${path}`))
  if (failed.length) process.exitCode = 1
}
