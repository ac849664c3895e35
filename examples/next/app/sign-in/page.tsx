import type { ReactNode } from 'react'
import { signIn } from './actions'
import styles from './page.module.css'

export default function SignIn(): ReactNode {
  return (
    <main className={styles.page}>
      <form action={signIn} className={styles.card}>
        <h1>Sign in</h1>
        <label>
          Name
          <input name="name" required maxLength={40} pattern=".*\S.*" autoComplete="username" autoFocus />
        </label>
        <button className="primary">Continue</button>
        <p className="muted">
          Any name works, and each has its own chats. Put your own sign-in in <code>lib/session.ts</code> before you
          deploy this.
        </p>
      </form>
    </main>
  )
}
