import type { Fields } from '../../schema/content.ts'
import { credentialsIn, isPassword } from './credential.ts'
import { maskText } from './mask-text.ts'
import { anywhere, endOfName, namedValuesIn, type Secret, secretsIn } from './secrets-in.ts'

/** A password of this kind is no ordinary word, so masking it everywhere spoils no text. */
const UNLIKE_A_WORD = /^(?=.*[^a-z])\S{8,}$/i
/** Such as `apiKeys: { mistral: … }`, where the name of the value itself says nothing. */
const GROUP_OF_KEYS = /(?:keys|tokens|secrets|credentials)$/i

/** The credentials in the `body` of a client's request. */
export function secretsInBody(body: Fields): Secret[] {
  const passwords = [...namedValuesIn('', body)].filter(
    ([name, value]) => UNLIKE_A_WORD.test(value) && isPassword(name, value),
  )
  return [...secretsIn(body), ...passwords.flatMap(([name, value]) => anywhere(name, [value])), ...inGroups('', body)]
}

function inGroups(group: string, value: unknown): Secret[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([name, field]: [string, unknown]) => {
    if (typeof field !== 'string') return inGroups(endOfName(name), field)
    return GROUP_OF_KEYS.test(group) ? anywhere(name, credentialsIn(`token ${name}`, field)) : []
  })
}

/** A body as it may be journalled. Its secrets, and the fields that are not `kept`, read `[secret: NAME]`. */
export function maskBody(secrets: Secret[], body: Fields, kept?: readonly string[]): Fields {
  const mask = (name: string, value: unknown): unknown => {
    // A weak password is known only by the name before it.
    if (typeof value === 'string')
      return isPassword(name, value) ? hidden(name) : maskText(secrets, `${name}=${value}`, name.length + 1)
    if (Array.isArray(value)) return value.map((each) => mask(name, each))
    return typeof value === 'object' && value !== null ? maskBody(secrets, value as Fields) : value
  }
  const hidden = (name: string): string => `[secret: ${maskText(secrets, name)}]`
  return Object.fromEntries(
    Object.entries(body).map(([name, value]) => [
      maskText(secrets, name),
      kept && !kept.includes(name) ? hidden(name) : mask(endOfName(name), value),
    ]),
  )
}
