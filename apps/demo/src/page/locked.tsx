import { KeyRound } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { token } from './lib/client.ts'
import { Empty } from './ui/callout.tsx'

/** Asks for the token, after the server has answered 401. */
export function Locked(): ReactNode {
  const [given, setGiven] = useState('')
  const form = (
    <form
      className="buttons"
      onSubmit={(event) => {
        event.preventDefault()
        token.set(new URLSearchParams(given.split('#')[1]).get('token') ?? given.trim())
      }}
    >
      <input
        aria-label="Link or token"
        placeholder="Paste the link or its token"
        pattern="[ -~]+"
        value={given}
        onChange={(event) => setGiven(event.target.value)}
        autoComplete="off"
        autoFocus
        required
      />
      <button className="button primary">Unlock</button>
    </form>
  )
  return (
    <main className="locked">
      <Empty icon={KeyRound} role="alert" title="This page needs the server’s link" action={form}>
        {token.get() ? 'The server refused this token. It makes a new one each time it starts. ' : ''}
        Open the link that <code>inkfirst serve</code> printed, or paste it here. Your chats and drafts are safe.
      </Empty>
    </main>
  )
}
