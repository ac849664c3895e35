import type { Translated } from '@inkfirst/adapter-kit'

// A token has a session's id, and something that an older copy of its transcript lacks, as in a home that was copied
// from another host. That is the last message. After a slash command, whose lines can't be named, it is the length.

export function parseResumeToken(token = ''): { id?: string; lastMessage?: string; length?: number } {
  const [id, end] = token.split(' ')
  return end?.startsWith('@') ? { id, length: Number(end.slice(1)) } : { id, lastMessage: end }
}

/** Adds the transcript's length to the token of a turn's end, if that names no last message. */
export function withLength(event: Translated, length: number): Translated {
  if (event.type !== 'turn_end' || !event.resume || parseResumeToken(event.resume).lastMessage) return event
  return { ...event, resume: `${event.resume} @${length}` }
}
