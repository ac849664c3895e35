import { basicAuth } from 'hono/basic-auth'
import { auth } from 'hono/utils/basic-auth'

// Stands in for the app's own sign-in: any name, with one password.

export const password = crypto.randomUUID()
export const signIn = basicAuth({ verifyUser: (_name, given) => given === password })
export const userOf = (request: Request): string => auth(request)!.username
