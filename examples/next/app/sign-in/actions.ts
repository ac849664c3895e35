'use server'

import { redirect } from 'next/navigation'
import { z } from 'zod'
import { endSession, startSession } from '@/lib/session'

const Name = z.string().trim().toLowerCase().min(1).max(40)

export async function signIn(form: FormData): Promise<void> {
  // YOUR SIGN-IN GOES HERE. This one believes whatever name it is given.
  const name = Name.safeParse(form.get('name'))
  if (!name.success) redirect('/sign-in')
  await startSession(name.data)
  redirect('/')
}

export async function signOut(): Promise<void> {
  await endSession()
  redirect('/sign-in')
}
