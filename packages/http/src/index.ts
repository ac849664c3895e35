export { errorResponse } from './errors.ts'
export { type Authorize, checkSite, type GuardOptions } from './guard.ts'
export { createHandler, type HandlerOptions } from './handler.ts'
