import { config } from 'zod'

// zod tries `new Function` as it builds the client's schemas, and the CSP would report that. So this is imported first.
config({ jitless: true })
