import { type Reply, type ReplyContext, unsupportedStep } from '../dialect.ts'
import { newId, seal } from '../seal.ts'
import type { Body, Part } from './request.ts'

/** A reply has one signature: on its first call, or else on an empty text at its end. */
export function reply(_body: Body, { send, inputTokens = 10 }: ReplyContext): Reply {
  const responseId = newId('response')
  const thoughtSignature = seal('thought', { responseId })
  const parts: Part[] = []
  let ending: object = { finishReason: 'STOP' }
  const hasCall = (): boolean => parts.some((part) => part.functionCall)
  const chunk = (some: Part[], more?: object): Record<string, unknown> => ({
    responseId,
    candidates: [{ index: 0, content: { role: 'model', parts: some }, ...more }],
  })
  const stream = (part: Part): void => {
    parts.push(part)
    send(chunk([part]))
  }
  return {
    block(step) {
      if ('text' in step) for (const text of step.text) stream({ text })
      else if ('thinking' in step) for (const text of step.thinking) stream({ text, thought: true })
      else if ('tool' in step)
        stream({
          functionCall: { name: step.tool, args: step.input, id: step.id },
          ...(!hasCall() && { thoughtSignature }),
        })
      else if ('webSearch' in step) {
        const groundingChunks = [{ web: { uri: 'https://example.com/', title: step.webSearch } }]
        ending = { ...ending, groundingMetadata: { webSearchQueries: [step.webSearch], groundingChunks } }
      } else if ('refusal' in step) ending = { ...ending, finishReason: 'SAFETY', finishMessage: step.refusal }
      else unsupportedStep('Gemini', step)
    },
    end() {
      const last = hasCall() ? [] : [{ text: '', thoughtSignature }]
      const usageMetadata = { promptTokenCount: inputTokens, candidatesTokenCount: 7, totalTokenCount: inputTokens + 7 }
      send({ ...chunk(last, ending), usageMetadata })
      return { ...chunk([...parts, ...last], ending), usageMetadata }
    },
  }
}
