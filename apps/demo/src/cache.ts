import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'

/** This file runs from `src`, or bundled in `dist`. */
const ROOT = join(import.meta.dirname, '../../..')

/** Downloads stay in a checkout. An installed copy may be read-only, and an upgrade replaces it. */
export const CACHE =
  basename(dirname(ROOT)) === 'node_modules' ? join(homedir(), '.cache/inkfirst') : join(ROOT, '.cache')
export const MODEL_CACHE = join(CACHE, 'models')
