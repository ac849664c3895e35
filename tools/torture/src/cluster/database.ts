import { type Postgres, query, type Standby, startPostgres } from '../../../lab/src/postgres/index.ts'

/** A primary and its synchronous standby. */
export class Database {
  private constructor(
    private primary: Postgres,
    private standby: Standby,
  ) {}

  static async start(): Promise<Database> {
    const primary = await startPostgres({ shared_buffers: '32MB' })
    return new Database(primary, await standbyOf(primary))
  }

  get url(): string {
    return this.primary.url
  }

  async crash(): Promise<void> {
    await this.primary.crash()
    await this.primary.restart()
  }

  /** The primary is lost for good. `onPromoted` is called once `url` is the standby's. */
  async failOver(onPromoted: () => void): Promise<void> {
    await this.primary.stop()
    await this.standby.promote()
    this.primary = this.standby
    onPromoted()
    this.standby = await standbyOf(this.primary)
  }

  async stop(): Promise<void> {
    await Promise.all([this.primary.stop(), this.standby.stop()])
  }
}

async function standbyOf(primary: Postgres): Promise<Standby> {
  const standby = await primary.standby()
  // Once a commit has waited for the standby, it has all the earlier ones too.
  await query(primary.adminUrl, 'drop table if exists synced; create table synced ()')
  return standby
}
