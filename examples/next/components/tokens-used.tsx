import type { ChatSummary } from '@inkfirst/client'
import type { Usage } from '@inkfirst/core'
import { type ReactNode, useEffect, useState } from 'react'

/** It asks again whenever the list of chats changes, as it does at the end of each turn. */
export function TokensUsed({ chats }: { chats?: ChatSummary[] }): ReactNode {
  const [tokens, setTokens] = useState<number>()

  useEffect(() => {
    if (!chats) return
    const outdated = new AbortController()
    // After a failure the last figure stays.
    fetchTokens(outdated.signal).then(setTokens, () => {})
    return () => outdated.abort()
  }, [chats])

  return <p className="muted">{tokens?.toLocaleString() ?? '…'} tokens used</p>
}

async function fetchTokens(signal: AbortSignal): Promise<number> {
  const response = await fetch('/api/usage', { signal })
  if (!response.ok) throw new Error(response.statusText)
  const usage = (await response.json()) as Required<Usage>
  return usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens
}
