import { REPORTED, type Rule } from '../dialect.ts'
import { countPdfPages, measureImage } from '../media.ts'
import { unseal } from '../seal.ts'
import { type Body, type Content, needsSignatures, tokensOf } from './request.ts'

/** Google's stand-ins for the signature of a call that another model made. */
const STAND_INS = ['skip_thought_signature_validator', 'context_engineering_is_the_way_to_go']
const FUNCTION_NAME = /^[a-zA-Z_][\w.:-]{0,127}$/

const count = (content: Content | undefined, kind: 'functionCall' | 'functionResponse'): number =>
  content?.parts.filter((part) => part[kind]).length ?? 0

export const rules: Rule<Body>[] = [
  {
    name: 'empty-parts',
    source: REPORTED,
    *faults({ contents }) {
      if (!contents?.length) yield '* GenerateContentRequest.contents: contents is not specified'
      for (const [index, { parts }] of contents.entries()) {
        const path = `* GenerateContentRequest.contents[${index}].parts`
        if (!parts?.length) yield `${path}: contents.parts must not be empty.`
        for (const [at, part] of parts.entries())
          if (Object.keys(part).length === 0)
            yield `${path}[${at}].data: required oneof field 'data' must have one initialized field`
        // A model's reply can end in an empty text that carries its signature.
        if (parts.every((part) => part.text === '' && !part.thoughtSignature))
          yield 'Unable to submit request because it must have a text parameter. Add a text parameter and try again.'
      }
    },
  },
  {
    name: 'role',
    source: REPORTED,
    *faults({ contents }) {
      if (contents.some(({ role = 'user' }) => !['user', 'model', 'function'].includes(role)))
        yield 'Please use a valid role: user, model.'
    },
  },
  {
    name: 'function-name',
    source: REPORTED,
    *faults({ contents, tools = [] }) {
      for (const [index, { name }] of tools.flatMap((tool) => tool.functionDeclarations ?? []).entries())
        if (!FUNCTION_NAME.test(name))
          yield `* GenerateContentRequest.tools[0].function_declarations[${index}].name: Invalid function name. Must start with a letter or an underscore.`
      for (const [index, { parts }] of contents.entries())
        for (const [at, { functionResponse }] of parts.entries()) {
          const path = `* GenerateContentRequest.contents[${index}].parts[${at}]`
          if (functionResponse && !functionResponse.name) yield `${path}.function_response.name: Name cannot be empty.`
        }
    },
  },
  {
    name: 'call-order',
    source: REPORTED,
    *faults({ contents }) {
      for (const [index, content] of contents.entries()) {
        if (count(content, 'functionCall') > 0 && !contents.slice(0, index).some(({ role }) => role !== 'model'))
          yield 'Please ensure that function call turn comes immediately after a user turn or after a function response turn.'
        if (count(content, 'functionResponse') > 0 && count(contents[index - 1], 'functionCall') === 0)
          yield 'Please ensure that function response turn comes immediately after a function call turn.'
      }
    },
  },
  {
    name: 'response-count',
    source: REPORTED,
    *faults({ contents }) {
      for (const [index, content] of contents.entries()) {
        const calls = count(content, 'functionCall')
        if (calls > 0 && calls !== count(contents[index + 1], 'functionResponse'))
          yield 'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.'
      }
    },
  },
  {
    name: 'signature-corrupt',
    source: REPORTED,
    *faults({ contents }) {
      for (const { thoughtSignature } of contents.flatMap(({ parts }) => parts))
        if (thoughtSignature && !STAND_INS.includes(thoughtSignature) && !unseal('thought', thoughtSignature))
          yield 'Corrupted thought signature.'
    },
  },
  {
    name: 'signature-missing',
    source: 'ai.google.dev/gemini-api/docs/thought-signatures',
    // Only the turn in progress is checked, and only the first call of each of its steps.
    *faults({ contents }, options) {
      if (!needsSignatures(options)) return
      const turnStart = contents.findLastIndex(
        (content) => content.role !== 'model' && count(content, 'functionResponse') === 0,
      )
      for (const [index, { parts }] of contents.entries()) {
        const call = parts.find((part) => part.functionCall)
        if (index > turnStart && call && !call.thoughtSignature)
          yield `Function call is missing a thought_signature in functionCall parts. This is required for tools to work correctly, and missing thought_signature may lead to degraded model performance. Additional data, function call \`default_api:${call.functionCall!.name}\` , position ${index + 1}.`
      }
    },
  },
  {
    name: 'attachment',
    source: REPORTED,
    *faults({ contents }) {
      for (const { mimeType, data } of contents
        .flatMap(({ parts }) => parts)
        .flatMap((part) => part.inlineData ?? [])) {
        if (mimeType.startsWith('image/') && !measureImage(data)) yield 'Unable to process input image.'
        if (mimeType === 'application/pdf' && !countPdfPages(data)) yield 'The document has no pages.'
      }
    },
  },
  {
    name: 'context-window',
    source: REPORTED,
    *faults(body, { window = 1_048_576 }) {
      const tokens = tokensOf(body)
      if (tokens > window)
        yield `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`
    },
  },
]
