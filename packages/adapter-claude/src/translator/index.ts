export { ClaudeTranslator, type Translated } from './translator.ts'
