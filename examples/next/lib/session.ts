import { jwtVerify, SignJWT } from 'jose'
import { cookies, headers } from 'next/headers'

// YOUR SIGN-IN GOES HERE. The rest of the app needs only `currentUser`, which must give an id that never changes.

const COOKIE = 'session'
const DAYS = 30

export async function currentUser(): Promise<string | undefined> {
  const token = (await cookies()).get(COOKIE)?.value
  if (!token) return undefined
  const verified = await jwtVerify(token, secret(), { algorithms: ['HS256'] }).catch(() => undefined)
  return verified?.payload.sub
}

export async function startSession(user: string): Promise<void> {
  const token = new SignJWT({ sub: user }).setProtectedHeader({ alg: 'HS256' }).setExpirationTime(`${DAYS}d`)
  const secure = (await headers()).get('x-forwarded-proto') === 'https'
  const jar = await cookies()
  jar.set(COOKIE, await token.sign(secret()), { httpOnly: true, sameSite: 'lax', secure, maxAge: DAYS * 86_400 })
}

export async function endSession(): Promise<void> {
  const jar = await cookies()
  jar.delete(COOKIE)
}

function secret(): Uint8Array {
  const text = process.env.SESSION_SECRET || (process.env.NODE_ENV === 'development' && 'for development only')
  if (!text) throw new Error('Set SESSION_SECRET to a long random string, the same on every server')
  return new TextEncoder().encode(text)
}
