import { RequestError } from '@agentclientprotocol/sdk'
import { maybe, maybeJson, maybeText } from '@inkfirst/adapter-kit'
import { errorInfo, InkfirstError, type Refusal, refusalOf } from '@inkfirst/core'
import { z } from 'zod'
import type { Peer } from './handshake.ts'

const AUTH_REQUIRED = -32_000
const ABOUT_SIGN_IN = /api[ _-]?key|unauthori[sz]ed|unauthenticated|authentication/i

/** Gemini CLI passes on the API's whole reply as its message. */
const ApiReply = maybe(z.object({ error: z.object({ message: z.string() }) }))
/** The SDKs answer "Internal error" when a handler throws, and put the cause here. */
const Data = maybe(z.object({ details: maybeText, message: maybeText }))

export interface Failure {
  /** What went wrong, and what to do about it. */
  text: string
  /** Present if another history could help. */
  refusal?: Refusal
}

/** Reads the error of a request to a program. */
export function failureOf(error: unknown, { launcher, authMethods }: Peer): Failure {
  if (!(error instanceof RequestError)) return { text: errorInfo(error).message }
  const { label, profile } = launcher
  const data = Data.parse(error.data)
  const message = ApiReply.parse(maybeJson(error.message))?.error.message ?? error.message
  const words = [message, data?.details ?? data?.message]
    .filter(Boolean)
    .join(': ')
    .replace(/^Internal error: /, '')
  const status = error.code >= 400 && error.code < 600 ? error.code : undefined
  if (error.code !== AUTH_REQUIRED && status !== 401 && !ABOUT_SIGN_IN.test(words))
    return {
      text: `${label} failed: ${words}`,
      refusal: profile.refusal?.(words, error.data) ?? refusalOf(words, status),
    }

  const ways = authMethods.map(({ name, description }) => description ?? name).join('; ')
  const advice = profile.signIn ?? `Sign in with the program itself, in a terminal${ways && ` (${ways})`}.`
  return { text: `${label} is not signed in (${words.replace(/\.$/, '')}). ${advice}` }
}

/** Any error from working with a program, in words for the user. */
export function explained(error: unknown, peer: Peer | undefined): InkfirstError {
  return new InkfirstError('agent_failed', peer ? failureOf(error, peer).text : errorInfo(error).message, {
    cause: error,
  })
}
