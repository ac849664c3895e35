import { credentialsIn, isPassword, isPlaceholder, isRandom, isTokenAsUser } from './credential.ts'
import { base64Of } from '../../util/base64.ts'
import { encodingsOf } from './encodings.ts'

/** One way in which a secret can be written. */
export interface Secret {
  name: string
  text: string
  /** A weak password is also an ordinary word. It is masked only where these match what comes before and after it. */
  context?: { before: RegExp; after: RegExp }
}

const URL_LOGIN = /:\/\/([^\s/:@]*)(?::([^\s/]*))?@/g
/** In a URL's query, a connection string, a flag or a header line. */
const NAMED_VALUE = /(?<![\w-])([\w-]+)(?:=|: *)["']?(?:(?:Bearer|Basic) +)?([^\s&;"']+)/g
const END_OF_VALUE = /^(?![\w-])/

/** The secrets in an agent's configuration: in its variables, headers, flags, URLs and JSON. */
export function secretsIn(config: unknown): Secret[] {
  const secrets = [...namedValuesIn('', config)].flatMap(([name, value]) => [
    ...secretsOf(name, value.trim().replace(/^(?:Bearer|token) +/i, '')),
    ...[...value.matchAll(URL_LOGIN)].flatMap(([, user, password]) => secretsOfLogin(name, user!, password)),
    ...[...value.replaceAll('://', ' ').matchAll(NAMED_VALUE)].flatMap(([, key, given]) => secretsOf(key!, given!)),
  ])
  const byText = new Map<string, Secret>()
  for (const secret of secrets) {
    const id = `${secret.text} ${secret.context?.before.source}`
    if (!byText.has(id)) byText.set(id, secret)
  }
  return [...byText.values()]
}

export function* namedValuesIn(name: string, value: unknown): Generator<[name: string, value: string]> {
  if (typeof value === 'string') {
    const json = objectIn(value)
    if (json) yield* namedValuesIn(name, json)
    else yield [name, value]
  } else if (Array.isArray(value)) {
    for (const [index, each] of value.entries())
      yield* namedValuesIn(/^--[\w-]+$/.exec(String(value[index - 1]))?.[0] ?? name, each)
  } else if (isPlain(value))
    for (const [key, field] of Object.entries(value)) yield* namedValuesIn(endOfName(key), field)
}

/** A name is examined once for each value in its list, and a client can choose both, so only its end counts. */
export function endOfName(name: string): string {
  return name.slice(-100)
}

function secretsOf(name: string, value: string): Secret[] {
  const credentials = credentialsIn(name, value)
  if (credentials.length > 0) return anywhere(name, credentials)
  if (!isPassword(name, value)) return []
  // As a shell, YAML or JSON would give it, or after its flag.
  const separator = `(?:\\\\?["'])? ?[=:] ?${name.startsWith('--') ? '| ' : ''}`
  const before = new RegExp(`${escaped(name)}(?:${separator})(?:\\\\?["'])?(?:[Bb]earer |[Tt]oken )?$`)
  return [{ name, text: value, context: { before, after: END_OF_VALUE } }]
}

function secretsOfLogin(name: string, user: string, password = ''): Secret[] {
  const plain = urlDecoded(password)
  if (isRandom(plain)) return anywhere(name, [password, plain])
  // A token in the user's place comes with no password, or with a fixed one such as `x-oauth-basic`.
  const token = isTokenAsUser(name, urlDecoded(user)) ? anywhere(name, [user, urlDecoded(user)]) : []
  if (isPlaceholder(password)) return token
  const context = { before: new RegExp(`//${escaped(user)}:$`), after: /^@/ }
  const basic = { before: /Basic $/, after: END_OF_VALUE }
  return [
    ...token,
    { name, text: password, context },
    { name, text: base64Of(`${urlDecoded(user)}:${plain}`), context: basic },
  ]
}

export function anywhere(name: string, credentials: string[]): Secret[] {
  return credentials.flatMap(encodingsOf).map((text) => ({ name, text }))
}

function escaped(text: string): string {
  return text.replace(/\W/g, '\\$&')
}

function urlDecoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** Such as a service account's key file, given whole in a variable. */
function objectIn(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined
  } catch {
    return undefined
  }
}

/** An in-process MCP server is a live object, and no configuration. */
function isPlain(value: unknown): value is object {
  return typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value))
}
