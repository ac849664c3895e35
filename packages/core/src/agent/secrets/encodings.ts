import { base64Of } from '../../util/base64.ts'

/** The widths at which `base64` and `openssl` break their lines. */
const WRAPS = [/.{76}(?=.)/g, /.{64}(?=.)/g]

/** A text as it is, and as it reads inside a URL, a JSON string and base64. */
export function encodingsOf(text: string): string[] {
  const url = encodeURIComponent(text.toWellFormed())
  const form = new URLSearchParams({ '': text }).toString().slice(1)
  const json = JSON.stringify(text).slice(1, -1)
  const base64 = [0, 1, 2].map((offset) => base64Within(text, offset))
  return [
    text,
    url,
    url.replaceAll('%2F', '/'),
    url.replace(/%../g, (code) => code.toLowerCase()),
    form,
    json,
    json.replaceAll('/', '\\/'),
    ...base64,
    ...base64.map((each) => each.replaceAll('+', '-').replaceAll('/', '_')),
    ...WRAPS.map((line) => base64[0]!.replace(line, '$&\n')),
  ]
}

/** Base64 takes three bytes at a time. These are the characters that a text alone decides, when it starts at this offset. */
function base64Within(text: string, offset: number): string {
  const bytes = offset + new TextEncoder().encode(text).length
  return base64Of(' '.repeat(offset) + text).slice(Math.ceil((offset * 4) / 3), Math.floor((bytes * 4) / 3))
}
