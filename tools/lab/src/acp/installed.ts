import { join } from 'node:path'
import { CACHE } from '../../../../apps/demo/src/cache.ts'

/** Together they take 520 MB, so they are no dependency of the workspace. */
export const VERSIONS = { '@google/gemini-cli': '0.72.0', 'opencode-ai': '1.19.5' }

export const INSTALL_FOLDER = join(CACHE, `acp-${Object.values(VERSIONS).join('-')}`)
export const GEMINI_SCRIPT = join(INSTALL_FOLDER, 'node_modules/@google/gemini-cli/bundle/gemini.js')
export const OPENCODE_BINARY = join(INSTALL_FOLDER, 'node_modules/opencode-ai/bin/opencode.exe')
