import type { IncomingHttpHeaders } from 'node:http'
import type { BlockStep, ModelRequest, Step } from './script.ts'

export interface ApiError {
  status: number
  message: string
  /** The vendor's name for this kind of error. */
  code?: string
  param?: string
}

/** Why an API would not take a request. */
export interface Refusal extends ApiError {
  rule: string
}

/** What a check needs to know besides a request's body. */
export interface CheckOptions {
  /** The context window in tokens. It defaults to that of the request's model. */
  window?: number
  /** The request's path. Gemini's holds the model's name. */
  path?: string
  /** Without them, every beta counts as turned on. */
  headers?: IncomingHttpHeaders
}

/** One thing that an API refuses. `faults` yields each error that a request earns, and a plain string is a 400. */
export interface Rule<Body> {
  name: string
  /** Where the rule comes from. */
  source: string
  faults(body: Body, options: CheckOptions): Iterable<string | (Omit<ApiError, 'status'> & { status?: number })>
}

/** The source of a rule that the vendor's docs leave out, and that is known from the errors that its users have published. */
export const REPORTED = "The API's own error, as its users have reported it"

/** Sends one server-sent event, named for its `type` if it has one. */
export type Send = (event: Record<string, unknown> | string) => void

export interface ReplyContext extends CheckOptions {
  send: Send
  /** The estimate to report as usage. Without it, a reply reports small fixed numbers. */
  inputTokens?: number
}

export interface Reply {
  /** `callsTool` says that a later block of this reply is a call. */
  block(step: BlockStep, place: { isFinished: boolean; callsTool: boolean }): void
  /** Ends the stream, and returns the body for a request that did not ask for one. */
  end(): object
}

/** One vendor's API. */
export interface Dialect<Body = object> {
  path: RegExp
  rules: Rule<Body>[]
  /** Returns the first rule that a request breaks, or `undefined` if the real API would take it. */
  check(body: Body, options?: CheckOptions): Refusal | undefined
  /** Estimates a request's input tokens. */
  tokens(body: Body): number
  read(body: Body): ModelRequest['said']
  isStreamed(body: Body, path: string): boolean
  errorBody(error: ApiError): object
  /** The events that carry an error, where the API reports it inside a stream. */
  errorEvents?(error: ApiError): Record<string, unknown>[] | undefined
  /** The reply to a request that the API answers by itself, without the script. */
  ownSteps?(body: Body): Step[] | undefined
  reply(body: Body, context: ReplyContext): Reply
}

/** Completes a dialect with the `check` that runs its rules in order. */
export function defineDialect<Body extends object>(dialect: Omit<Dialect<Body>, 'check'>): Dialect {
  const check = (body: Body, options: CheckOptions = {}): Refusal | undefined => {
    for (const rule of dialect.rules) {
      const [fault] = rule.faults(body, options)
      if (fault) return { rule: rule.name, status: 400, ...(typeof fault === 'string' ? { message: fault } : fault) }
    }
    return undefined
  }
  return { ...dialect, check }
}

export function unsupportedStep(api: string, step: BlockStep): never {
  throw new Error(`${api} has no block for the step ${JSON.stringify(step)}`)
}
