import { join } from 'node:path'

/** This file runs from `src/chroma`, or bundled in `dist`. */
const DEMO = import.meta.dirname.replace(/(src[\\/]chroma|dist)$/, '')

/** Downloads, in the checkout. */
export const CACHE = join(DEMO, '../../.cache')
export const MODEL_CACHE = join(CACHE, 'models')
