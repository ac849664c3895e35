export { errorResponse } from './errors.ts'
export { checkSite, type GuardOptions } from './guard.ts'
export { createHandler, type HandlerOptions } from './handler.ts'
