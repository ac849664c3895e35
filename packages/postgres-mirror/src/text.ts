// PostgreSQL refuses NUL and half a surrogate pair, so both are stored as U+FFFD. The journal keeps the original.

export function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\ufffd')
}

export function storableJson(value: unknown): string {
  // `JSON.stringify` escapes a surrogate only if it is alone. An escaped backslash is matched so that it starts no escape.
  return JSON.stringify(value).replace(/\\(?:\\|u0000|ud[89a-f]..)/g, (escape) =>
    escape === '\\\\' ? escape : '\ufffd',
  )
}
