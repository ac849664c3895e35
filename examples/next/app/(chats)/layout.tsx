import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { Sidebar } from '@/components/sidebar'
import { currentUser } from '@/lib/session'

export default async function ChatsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const user = (await currentUser()) ?? redirect('/sign-in')
  return (
    <div className="app" key={user}>
      <Sidebar user={user} />
      {children}
    </div>
  )
}
