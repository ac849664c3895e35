import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { agentChecks } from '@inkfirst/core/testing'
import { noteTaker } from './agent.ts'

const cwd = resolve('data/notes')
mkdirSync(cwd, { recursive: true })

const messages = { short: 'Hello', endless: 'count', approval: 'note Buy milk' }
for (const check of agentChecks) await test(check.name, () => check.run({ agent: noteTaker, cwd, messages }))
