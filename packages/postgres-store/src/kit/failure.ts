/** Lost connections, shutdowns and cancelled statements. A statement that ends in one of these may have been committed. */
const INTERRUPTED = /^(08|57|25P03)/
/** Deadlocks and serialization failures, a lock timeout, too many connections, and a standby that is not yet promoted. */
const TEMPORARY = /^(40|55P03|53300|25006)/
/** No such schema, table or function. */
const NO_SCHEMA = /^(3F000|42P01|42883)/

/** Why one attempt at a statement failed. It keeps only the message, because the driver's error can hold a password or a chat's text. */
export class Failure extends Error {
  /** Set if the server answered. */
  readonly sqlState?: string

  constructor(
    cause: unknown,
    private readonly wasSent: boolean,
  ) {
    const { message, code, severity, errors } = cause as Partial<AggregateError> & { code?: string; severity?: string }
    // A host name with several addresses fails with one error for each, and no message.
    super(message || (errors?.[0] as Error | undefined)?.message || code)
    if (severity) this.sqlState = code
  }

  get isInterruption(): boolean {
    return this.sqlState === undefined || INTERRUPTED.test(this.sqlState)
  }

  get mayHaveRun(): boolean {
    return this.wasSent && this.isInterruption
  }

  get isRetryable(): boolean {
    return this.isInterruption || TEMPORARY.test(this.sqlState!)
  }

  get lacksSchema(): boolean {
    return NO_SCHEMA.test(this.sqlState ?? '')
  }
}
