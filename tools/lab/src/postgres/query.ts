import pg from 'pg'

/** Runs SQL on a connection of its own, and returns the rows of its last statement. */
export async function query<Row extends pg.QueryResultRow>(
  url: string,
  sql: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url)
  // A lost connection also fails the statement, which is where the caller hears of it.
  client.on('error', () => {})
  await client.connect()
  try {
    return [await client.query<Row>(sql, values)].flat().at(-1)!.rows
  } finally {
    await client.end()
  }
}

export function withParts(
  url: string,
  parts: Partial<Pick<URL, 'username' | 'password' | 'port' | 'pathname'>>,
): string {
  return Object.assign(new URL(url), parts).href
}
