import { REPORTED, type Rule } from '../dialect.ts'
import { unseal } from '../seal.ts'
import { invalid, lengthFaults, missing, nameFaults } from './fields.ts'
import { type Body, itemsOf, partsOf, stored } from './request.ts'

const ID_PREFIXES: Record<string, string> = {
  message: 'msg',
  reasoning: 'rs',
  function_call: 'fc',
  custom_tool_call: 'ctc',
  web_search_call: 'ws',
}
const CALLS = ['function_call', 'custom_tool_call']
const ASSISTANT_PARTS = ['output_text', 'refusal']

/** A function call is known by its `call_id`: @ai-sdk/openai always sends one without its item id, also after stored reasoning. */
function isFollower(item: { id?: string; call_id?: string } | undefined, followerId: string | undefined): boolean {
  if (!item || !followerId) return false
  return item.id === followerId || (item.call_id !== undefined && item.call_id === stored.get(followerId)?.item.call_id)
}

/** The items of a request. Blank text and empty outputs are taken, and other items may stand between a call and its output. */
export const itemRules: Rule<Body>[] = [
  {
    name: 'no-input',
    source: REPORTED,
    *faults(body) {
      const message = `One of "input" or "previous_response_id" or 'prompt' or 'conversation_id' must be provided.`
      if (itemsOf(body).length === 0) yield { code: 'missing_required_parameter', message }
    },
  },
  {
    name: 'item-id',
    source: REPORTED,
    *faults(body) {
      const seen = new Set<string>()
      for (const [index, { type, id }] of itemsOf(body).entries()) {
        if (typeof id !== 'string') continue
        const prefix = ID_PREFIXES[type] ?? ''
        yield* lengthFaults(`input[${index}].id`, id, 64)
        if (!id.startsWith(prefix))
          yield invalid(`input[${index}].id`, `'${id}'. Expected an ID that begins with '${prefix}'.`)
        if (seen.has(id))
          yield {
            param: 'input',
            message: `Duplicate item found with id ${id}. Remove duplicate items from your input and try again.`,
          }
        seen.add(id)
      }
    },
  },
  {
    name: 'message-part',
    source: REPORTED,
    *faults(body) {
      for (const [index, { type, role, content }] of itemsOf(body).entries()) {
        if (type !== 'message' || typeof content === 'string') continue
        if (!content) yield missing(`input[${index}].content`)
        const supported =
          role === 'assistant' ? "'output_text' and 'refusal'" : "'input_text', 'input_image' and 'input_file'"
        for (const [at, part] of partsOf(content).entries())
          if (ASSISTANT_PARTS.includes(part.type) !== (role === 'assistant'))
            yield {
              param: `input[${index}].content[${at}]`,
              code: 'invalid_value',
              message: `Invalid value: '${part.type}'. Supported values are: ${supported}.`,
            }
      }
    },
  },
  {
    name: 'phase',
    source: '`OpenAIResponsesAssistantMessage` in @ai-sdk/openai',
    *faults(body) {
      for (const [index, { phase }] of itemsOf(body).entries()) {
        if (!phase) continue
        const param = `input[${index}].phase`
        if (phase !== 'commentary' && phase !== 'final_answer')
          yield {
            param,
            code: 'invalid_value',
            message: `Invalid value: '${phase}'. Supported values are: 'commentary' and 'final_answer'.`,
          }
      }
    },
  },
  {
    name: 'call-fields',
    source: REPORTED,
    *faults(body) {
      for (const [index, { name }] of (body.tools ?? []).entries())
        if (name !== undefined) yield* nameFaults(`tools[${index}].name`, name)
      for (const [index, item] of itemsOf(body).entries()) {
        if (CALLS.some((call) => item.type === `${call}_output`) && item.output == null)
          yield missing(`input[${index}].output`)
        if (!CALLS.includes(item.type)) continue
        yield* lengthFaults(`input[${index}].call_id`, item.call_id, 64)
        yield* nameFaults(`input[${index}].name`, item.name)
        if (item.type === 'function_call' && typeof item.arguments !== 'string')
          yield missing(`input[${index}].arguments`)
      }
    },
  },
  {
    name: 'stored-item',
    source: 'github.com/vercel/ai/issues/7543',
    *faults(body) {
      const isStoring = body.store !== false
      const hint = isStoring
        ? ''
        : ' Items are not persisted when `store` is set to false. Try again with `store` set to true, or remove this item from your input.'
      for (const { type, id, encrypted_content } of itemsOf(body)) {
        const needsLookup = type === 'item_reference' || (type === 'reasoning' && !encrypted_content)
        if (id && needsLookup && !(isStoring && stored.has(id)))
          yield { status: 404, param: 'input', message: `Item with id '${id}' not found.${hint}` }
      }
    },
  },
  {
    name: 'result-without-call',
    source: REPORTED,
    *faults(body) {
      const calls = new Set<string>()
      for (const { type, call_id } of itemsOf(body)) {
        calls.add(`${type} ${call_id}`)
        const call = CALLS.find((kind) => type === `${kind}_output`)
        if (call && call_id && !calls.has(`${call} ${call_id}`))
          yield {
            param: 'input',
            message: `No tool call found for ${type.replaceAll('_', ' ')} with call_id ${call_id}.`,
          }
      }
    },
  },
  {
    name: 'call-without-result',
    source: REPORTED,
    *faults(body) {
      const items = itemsOf(body)
      const present = new Set(items.map(({ type, call_id }) => `${type} ${call_id}`))
      for (const { type, call_id } of items)
        if (CALLS.includes(type) && !present.has(`${type}_output ${call_id}`))
          yield { param: 'input', message: `No tool output found for ${type.replaceAll('_', ' ')} ${call_id}.` }
    },
  },
  {
    name: 'encrypted-content',
    source: REPORTED,
    *faults(body) {
      for (const [index, { type, id, summary, encrypted_content }] of itemsOf(body).entries()) {
        if (type === 'reasoning' && !summary) yield missing(`input[${index}].summary`)
        if (type === 'compaction' && !encrypted_content) yield missing(`input[${index}].encrypted_content`)
        if (!encrypted_content || (type !== 'reasoning' && type !== 'compaction')) continue
        const opened = unseal<{ id: string }>(type, encrypted_content)
        if (opened && (!id || id === opened.id)) continue
        const reason = opened ? 'item_id did not match the target item id' : 'could not be decrypted or parsed'
        const subject = id ? `for item ${id}` : `${encrypted_content.slice(0, 4)}...`
        yield {
          code: 'invalid_encrypted_content',
          message: `The encrypted content ${subject} could not be verified. Reason: Encrypted content ${reason}.`,
        }
      }
    },
  },
  {
    name: 'reasoning-pair',
    source: REPORTED,
    // Only stored items are tied together. Codex, which stores nothing, sends reasoning alone after an interrupt.
    *faults(body) {
      if (body.store === false) return
      const items = itemsOf(body)
      for (const [index, { type, id = '' }] of items.entries()) {
        const ties = stored.get(id)
        const subject = `Item '${id}' of type '${type}' was provided without its required`
        if (ties && type === 'reasoning' && !isFollower(items[index + 1], ties.followerId))
          yield { param: 'input', message: `${subject} following item.` }
        if (ties?.reasoningId && items[index - 1]?.id !== ties.reasoningId)
          yield { param: 'input', message: `${subject} 'reasoning' item: '${ties.reasoningId}'.` }
      }
    },
  },
]
