// oxlint-disable-next-line typescript/triple-slash-reference -- the package ships no types
/// <reference path="./fs-native-extensions.d.ts" />
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { attempt, StoreError } from './errors.ts'

type NativeLock = typeof import('fs-native-extensions')

const require = createRequire(import.meta.url)
let loaded: NativeLock | undefined

/** Loads the addon at its first use, so that an app which only imports this package runs where the addon has no build. */
export function nativeLock(): NativeLock {
  try {
    // A bundled copy could not find its binary.
    return (loaded ??= require(/* turbopackIgnore: true */ 'fs-native-extensions') as NativeLock)
  } catch (cause) {
    const message = `The file store can't lock its files, because the addon fs-native-extensions ${whyNot(cause)}`
    // The cause lists the server's paths, so it stays out of the message.
    throw Object.assign(new StoreError('unsupported', message), { cause })
  }
}

function whyNot(cause: unknown): string {
  const isAlpine = existsSync('/etc/alpine-release')
  const isMissing = (cause as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND' || !hasBuilds()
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
  return (
    attempt(() => existsSync(join(dirname(require.resolve('fs-native-extensions')), 'prebuilds'))) ??
    existsSync(join(dirname(fileURLToPath(import.meta.url)), '../../../fs-native-extensions/prebuilds'))
  )
}
