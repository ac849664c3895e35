import { test } from 'node:test'
import { mirrorChecks } from '@inkfirst/core/testing'
import { folderMirror } from './folder-mirror.ts'

for (const check of mirrorChecks) {
  const folder = `data/mirrors/${crypto.randomUUID()}`
  await test(check.name, () => check.run(() => folderMirror(folder)))
}
