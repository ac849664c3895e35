// oxlint-disable-next-line typescript/triple-slash-reference -- the package ships no types
/// <reference path="../../../jsonl-store/src/fs-native-extensions.d.ts" />
import { type FileHandle, open } from 'node:fs/promises'

/** Returns `undefined` if another process holds the lock. The OS frees it when the handle closes or its process dies. */
export async function takeLock(path: string): Promise<FileHandle | undefined> {
  // It has no build on some systems, where importing this package must still work.
  const { tryLock } = await import('fs-native-extensions')
  const file = await open(path, 'a+', 0o600)
  let locked = false
  try {
    locked = tryLock(file.fd)
    return locked ? file : undefined
  } finally {
    if (!locked) await file.close()
  }
}
