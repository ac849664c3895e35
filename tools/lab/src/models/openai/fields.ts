import type { ApiError } from '../dialect.ts'
import { base64In, IMAGE_TYPES, measureImage } from '../media.ts'

/** OpenAI words the errors of a single field alike in the Responses API and in chat completions. */
export type Fault = Omit<ApiError, 'status'>

const NAME = /^[a-zA-Z0-9_-]+$/

export function missing(param: string): Fault {
  return { param, code: 'missing_required_parameter', message: `Missing required parameter: '${param}'.` }
}

export function invalid(param: string, reason: string, code = 'invalid_value'): Fault {
  return { param, code, message: `Invalid '${param}': ${reason}` }
}

export function* lengthFaults(param: string, text: string | undefined, most: number): Iterable<Fault> {
  if (typeof text !== 'string') yield missing(param)
  else if (!text)
    yield invalid(
      param,
      'empty string. Expected a string with minimum length 1, but got an empty string instead.',
      'empty_string',
    )
  else if (text.length > most) {
    const reason = `string too long. Expected a string with maximum length ${most}, but got a string with length ${text.length} instead.`
    yield invalid(param, reason, 'string_above_max_length')
  }
}

export function* nameFaults(param: string, name: string | undefined): Iterable<Fault> {
  yield* lengthFaults(param, name, 128)
  if (!NAME.test(name ?? ''))
    yield invalid(param, `string does not match pattern. Expected a string that matches the pattern '${NAME.source}'.`)
}

/** The API goes by an image's bytes, and not by the type that its URL names. */
export function* imageFaults(url: string | undefined): Iterable<Fault> {
  const base64 = base64In(url)
  if (base64 === undefined || IMAGE_TYPES.includes(measureImage(base64)?.mediaType ?? '')) return
  const formats = IMAGE_TYPES.map((type) => `'${type}'`).join(', ')
  const message = `The image data you provided does not represent a valid image. Please check your input and try again with one of the supported image formats: [${formats}].`
  yield { code: 'invalid_value', param: 'input', message }
}
