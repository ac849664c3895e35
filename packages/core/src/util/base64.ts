/** A text's UTF-8 bytes as base64. It takes them in pieces, since a text file can have millions. */
export function base64Of(text: string): string {
  const bytes = new TextEncoder().encode(text)
  let binary = ''
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as unknown as number[])
  return btoa(binary)
}
