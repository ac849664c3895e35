import type { CheckOptions } from '../dialect.ts'
import { estimateTokens } from '../size.ts'

export interface Part {
  text?: string
  thought?: boolean
  thoughtSignature?: string
  functionCall?: { name?: string; args?: unknown; id?: string }
  functionResponse?: { name?: string; response?: unknown }
  inlineData?: { mimeType: string; data: string }
}

export interface Content {
  role?: string
  parts: Part[]
}

export interface Body {
  contents: Content[]
  systemInstruction?: Content
  tools?: { functionDeclarations?: { name: string }[] }[]
}

export const tokensOf = (body: Body): number => estimateTokens(body.systemInstruction, body.tools, body.contents)

/** Gemini 3 and later want their signatures back. A check that is given no path assumes such a model. */
export const needsSignatures = ({ path = '' }: CheckOptions): boolean => !/gemini-[12]\b/.test(path)
