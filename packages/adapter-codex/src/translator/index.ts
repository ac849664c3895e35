export type { Translated } from './thread.ts'
export { CodexTranslator } from './translator.ts'
