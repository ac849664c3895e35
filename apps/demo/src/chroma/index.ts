export { MODEL_CACHE } from './cache.ts'
export { localChroma, type LocalChroma, type LocalChromaOptions } from './local-chroma.ts'
