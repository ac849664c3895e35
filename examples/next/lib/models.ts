import { anthropic } from '@ai-sdk/anthropic'
import type { LanguageModel } from 'ai'
import { mockModel } from './mock-model'

const isMock = !process.env.ANTHROPIC_API_KEY

export function chatModel(): LanguageModel {
  return isMock ? mockModel() : anthropic('claude-sonnet-4-5')
}

export function titleModel(): LanguageModel {
  return isMock ? mockModel() : anthropic('claude-haiku-4-5')
}
