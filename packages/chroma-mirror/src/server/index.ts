export { localChroma, type LocalChroma, type LocalChromaOptions } from './local-chroma.ts'
