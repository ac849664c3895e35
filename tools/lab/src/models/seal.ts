import { createHmac, randomUUID } from 'node:crypto'

const MAC_BYTES = 32

/** The key is fixed, so that any server takes what another gave out, as one vendor's servers do. */
const mac = (kind: string, payload: Buffer): Buffer => createHmac('sha256', `scripted ${kind}`).update(payload).digest()

/** Packs a value into opaque base64 that only `unseal` with the same `kind` opens. It stands in for signatures and encryption. */
export function seal(kind: string, value: object): string {
  const payload = Buffer.from(JSON.stringify(value))
  return Buffer.concat([mac(kind, payload), payload]).toString('base64')
}

/** Returns `undefined` for anything that `seal` did not make. */
export function unseal<T extends object>(kind: string, sealed = ''): T | undefined {
  const bytes = Buffer.from(sealed, 'base64')
  const payload = bytes.subarray(MAC_BYTES)
  return mac(kind, payload).equals(bytes.subarray(0, MAC_BYTES)) ? (JSON.parse(payload.toString()) as T) : undefined
}

export const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`
