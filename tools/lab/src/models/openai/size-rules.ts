import { REPORTED, type Rule } from '../dialect.ts'
import { base64In, countPdfPages } from '../media.ts'
import { MB } from '../size.ts'
import { imageFaults, lengthFaults } from './fields.ts'
import { type Body, itemsOf, type Part, partsOf, realWindow, tokensOf } from './request.ts'

function partsOfType(body: Body, type: string): Part[] {
  return itemsOf(body)
    .flatMap(({ content, output }) => partsOf(content ?? output))
    .filter((part) => part.type === type)
}

/** Attachments, and the size of a request. */
export const sizeRules: Rule<Body>[] = [
  {
    name: 'text-length',
    source: REPORTED,
    *faults(body) {
      for (const [index, { content, output }] of itemsOf(body).entries())
        for (const { text } of partsOf(content ?? output))
          if (text) yield* lengthFaults(`input[${index}].${content ? 'content' : 'output'}`, text, 10 * MB)
    },
  },
  {
    name: 'image-type',
    source: REPORTED,
    *faults(body) {
      for (const { image_url } of partsOfType(body, 'input_image')) yield* imageFaults(image_url)
    },
  },
  {
    name: 'image-limits',
    source: "OpenAI's guide to images and vision, as others quote it",
    *faults(body) {
      const images = partsOfType(body, 'input_image').map(({ image_url }) => base64In(image_url) ?? '')
      if (images.length > 1500) yield 'Exceeded maximum number of images (1500) allowed in the request.'
      const bytes = images.reduce((sum, data) => sum + data.length, 0)
      if (bytes > 50 * MB)
        yield `Total image size is ${(bytes / MB).toFixed(2)}MB, which exceeds the allowed limit of 50MB.`
    },
  },
  {
    name: 'pdf',
    source: REPORTED,
    *faults(body) {
      for (const { file_data = '' } of partsOfType(body, 'input_file'))
        if (file_data.startsWith('data:application/pdf') && !countPdfPages(base64In(file_data) ?? ''))
          yield {
            code: 'invalid_file',
            param: 'input',
            message: 'The file you uploaded is badly formatted or corrupted. Please fix the file and try again.',
          }
    },
  },
  {
    name: 'context-window',
    source: REPORTED,
    *faults(body, { window = realWindow(body.model) }) {
      const message = 'Your input exceeds the context window of this model. Please adjust your input and try again.'
      if (tokensOf(body) > window) yield { code: 'context_length_exceeded', param: 'input', message }
    },
  },
]
