import { redirect } from 'next/navigation'
import { currentUser } from '@/lib/session'

/** A new chat is only an id until its first message. */
export default async function NewChat(): Promise<never> {
  redirect((await currentUser()) ? `/chat/${crypto.randomUUID()}` : '/sign-in')
}
