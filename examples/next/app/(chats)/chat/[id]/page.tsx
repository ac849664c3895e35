import { hasCode } from '@inkfirst/core'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { Conversation } from '@/components/conversation'
import { host } from '@/lib/chats'
import { currentUser } from '@/lib/session'

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params
  const owner = (await currentUser()) ?? redirect('/sign-in')
  // Knowing this here keeps the welcome from flashing while a chat loads. Another user's chat is `not_found` too.
  const isNew = await host
    .within({ owner })
    .summary(id)
    .then(
      () => false,
      (error: unknown) => hasCode(error, 'not_found'),
    )
  return <Conversation key={id} id={id} isNew={isNew} />
}
