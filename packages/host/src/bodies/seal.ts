import { createCipheriv, createDecipheriv, createECDH, createHash, type ECDH } from 'node:crypto'

// A store may carry the hosts' requests through a table, and so into its logs and backups. These keep a value out of those.

/** A value that only the host which asked for it can read. */
export interface Sealed {
  publicKey: string
  data: string
  tag: string
}

/** Each sealed value has a key of its own, so the nonce needn't differ. */
const NONCE = Buffer.alloc(12)

export function newKeys(): ECDH {
  const keys = createECDH('prime256v1')
  keys.generateKeys()
  return keys
}

export function seal(value: unknown, readersPublicKey: string): Sealed {
  const keys = newKeys()
  const cipher = createCipheriv('aes-256-gcm', sharedKey(keys, readersPublicKey), NONCE)
  const data = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]).toString('base64')
  return { publicKey: keys.getPublicKey('base64'), data, tag: cipher.getAuthTag().toString('base64') }
}

export function unseal({ publicKey, data, tag }: Sealed, keys: ECDH): unknown {
  const cipher = createDecipheriv('aes-256-gcm', sharedKey(keys, publicKey), NONCE)
  cipher.setAuthTag(Buffer.from(tag, 'base64'))
  return JSON.parse(Buffer.concat([cipher.update(data, 'base64'), cipher.final()]).toString())
}

function sharedKey(keys: ECDH, publicKey: string): Buffer {
  return createHash('sha256').update(keys.computeSecret(publicKey, 'base64')).digest()
}
