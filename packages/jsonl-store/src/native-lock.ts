// oxlint-disable-next-line typescript/triple-slash-reference -- the package ships no types
/// <reference path="./fs-native-extensions.d.ts" />
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { attempt, StoreError } from './errors.ts'

type NativeLock = typeof import('fs-native-extensions')

let loaded: NativeLock | undefined

/** Loads the addon at its first use, so that an app which only imports this package runs where the addon has no build. */
export function nativeLock(): NativeLock {
  try {
    return (loaded ??= load())
  } catch (cause) {
    const message = `The file store can't lock its files, because the addon fs-native-extensions ${whyNot(cause)}`
    // The cause lists the server's paths, so it stays out of the message.
    throw Object.assign(new StoreError('unsupported', message), { cause })
  }
}

/** The addon is never bundled, since a bundled copy could not find its binary. */
function load(): NativeLock {
  // A bundle in CommonJS, such as an Electron app's, has no `import.meta`.
  if (!import.meta.url) return createRequire(__filename)('fs-native-extensions') as NativeLock
  const require = createRequire(import.meta.url)
  return require(/* turbopackIgnore: true */ 'fs-native-extensions') as NativeLock
}

function whyNot(cause: unknown): string {
  const isAlpine = existsSync('/etc/alpine-release')
  const isMissing = (cause as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND' || attempt(hasBuilds) === false
  if (isMissing && !isAlpine)
    return "is missing. Keep it out of your bundle, and deploy it beside that. In Next.js, set `serverExternalPackages: ['@inkfirst/jsonl-store']`"
  const system = isAlpine ? 'Alpine (musl)' : `${process.platform}-${process.arch}`
  return `has no build that loads on ${system}. Use a system with glibc, such as the image node:slim, or keep the chats in PostgreSQL with @inkfirst/postgres-store`
}

/**
 * Naming this folder also makes Next.js copy it into a standalone build. Turbopack's tracer understands only the first
 * way to name it, and webpack's only the second.
 */
function hasBuilds(): boolean {
  const require = createRequire(import.meta.url)
  return (
    attempt(() => existsSync(join(dirname(require.resolve('fs-native-extensions')), 'prebuilds'))) ??
    existsSync(join(dirname(fileURLToPath(import.meta.url)), '../../../fs-native-extensions/prebuilds'))
  )
}
