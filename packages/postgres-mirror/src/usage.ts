import type { ChatFilter, Usage } from '@inkfirst/core'
import type { Database } from '@inkfirst/postgres-store/kit'
import { fewChats } from './scopes.ts'
import { Statement } from './statement.ts'

const COLUMNS: Record<keyof Usage, string> = {
  inputTokens: 'input_tokens',
  outputTokens: 'output_tokens',
  cacheReadTokens: 'cache_read_tokens',
  cacheWriteTokens: 'cache_write_tokens',
  costUsd: 'cost_usd',
}

export async function sumUsage(db: Database, filter: ChatFilter): Promise<Required<Usage>> {
  const chats = await fewChats(db, filter)
  const sql = new Statement(db)
  const sums = Object.entries(COLUMNS).map(([name, column]) => `coalesce(sum(${column}), 0)::float8 as "${name}"`)
  const [total] = await sql.run<Required<Usage>>(
    `select ${sums.join(', ')}
    from ${chats ? sql.rowsOf('chats', 'id', chats) : `${db.schema}.chats`}
    join ${db.schema}.usage on usage.chat = chats.id
    where ${sql.filter(filter, 'updated').join(' and ') || 'true'}`,
  )
  return total!
}
