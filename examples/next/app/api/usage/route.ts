import { setTimeout as sleep } from 'node:timers/promises'
import { guardedHandler } from '@inkfirst/http/kit'
import { feed, host, mirror } from '@/lib/chats'
import { guard } from '@/lib/guard'

export const GET = guardedHandler(host, guard, async (_request, _chats, scope) => {
  // The mirror may be a moment behind the turn that has just ended.
  await Promise.race([feed.caughtUp(), sleep(2000)])
  return Response.json(await mirror.usage({ metadata: scope }))
})
