export { localEmbedder, type LocalEmbedderOptions } from './local-embedder.ts'
export { chromaMirror, type ChromaMirror, type ChromaMirrorOptions } from './mirror.ts'
export type { ChromaHit } from './search.ts'
