import { createHandler } from '@inkfirst/http'
import { feed, host } from '@/lib/chats'
import { guard } from '@/lib/guard'

// What the sidebar talks to: the list, its live events, search and delete.
const route = createHandler(host, { ...guard, basePath: '/api/inkfirst', search: (query) => feed.search(query) })

export { route as DELETE, route as GET, route as PATCH, route as POST }
