/** Far deeper JSON overflows the stack of whatever walks it, and `jq` stops at 128 objects. */
export const MAX_DEPTH = 100
export const TOO_DEEP = `nested more than ${MAX_DEPTH} levels deep`

/** A cycle is too deep as well. */
export function isTooDeep(value: unknown, room = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (room === 0) return true
  if (Array.isArray(value)) return value.some((element) => isTooDeep(element, room - 1))
  for (const name in value) if (isTooDeep((value as Record<string, unknown>)[name], room - 1)) return true
  return false
}

/** The value with a note in place of whatever lies too deep. For what can't be refused, such as a model's tool input. */
export function shallow<T>(value: T, room = MAX_DEPTH): T {
  if (!isTooDeep(value, room)) return value
  if (room === 0) return `[${TOO_DEEP}]` as T
  if (Array.isArray(value)) return value.map((each: unknown) => shallow(each, room - 1)) as T
  return Object.fromEntries(Object.entries(value as object).map(([key, field]) => [key, shallow(field, room - 1)])) as T
}
