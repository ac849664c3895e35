export type { Translated } from '@inkfirst/adapter-kit'
export { CodexTranslator } from './translator.ts'
