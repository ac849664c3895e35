export type { Translated } from '@inkfirst/adapter-kit'
export { ClaudeTranslator } from './translator.ts'
