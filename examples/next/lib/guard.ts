import type { GuardOptions } from '@inkfirst/http/kit'
import { currentUser } from './session'

/** Every API route uses this, so that a request reaches only the chats of the user who made it. */
export const guard = {
  hosts: process.env.APP_HOSTS?.split(','),
  async authorize() {
    const owner = await currentUser()
    return owner ? { owner } : undefined
  },
} satisfies GuardOptions
