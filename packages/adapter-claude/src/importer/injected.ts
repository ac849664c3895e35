// Only tags that Claude Code is known to write are listed: a person may well begin a message with pasted markup.

const CONTEXT = [
  'system-reminder',
  'ide_\\w+',
  '(?:user-prompt-submit|session-(?:start|end)|(?:pre|post)-(?:tool-use|compact)|(?:subagent-)?stop)-hook',
  'local-command-caveat',
  'fork-boilerplate',
  'scheduled-task',
  'mcp-(?:resource|polling)-update',
  'tick',
].join('|')
const LEADING_CONTEXT = new RegExp(`^\\s*<(${CONTEXT})(?:\\s[^>]*)?>[^]*?</\\1>\\s*`)
const NOTIFICATION = /^\s*<((?:task|bash|agent)-notification)[\s>][^]*<\/\1>/
const FROM_AGENT =
  /^\s*(?:Another Claude session sent a message[^<]*)?<((?:teammate|cross-session|agent)-message|channel(?= source=))[\s>][^]*<\/\1>/
const REMINDER = { start: '\n<system-reminder>', end: '</system-reminder>' }

export interface Split {
  /** What only the model was meant to see. */
  injected: string[]
  /** A message from a teammate, another session or a channel. */
  fromAgent?: string
  rest: string
}

/** Takes the program's tags off both ends of a text. */
export function splitInjected(text: string): Split {
  const injected: string[] = []
  let rest = text
  for (let match; (match = LEADING_CONTEXT.exec(rest)?.[0]); rest = rest.slice(match.length))
    injected.push(match.trim())

  // What follows one of these is the program's advice on it.
  if (NOTIFICATION.test(rest)) return { injected: [...injected, rest], rest: '' }
  if (FROM_AGENT.test(rest)) return { injected, fromAgent: rest, rest: '' }

  for (let start; rest.trimEnd().endsWith(REMINDER.end) && (start = rest.lastIndexOf(REMINDER.start)) >= 0;) {
    injected.push(rest.slice(start + 1))
    rest = rest.slice(0, start).trimEnd()
  }
  return { injected, rest }
}
