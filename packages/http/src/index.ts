export { errorResponse } from './errors.ts'
export { checkSite } from './guard.ts'
export { createHandler, type HandlerOptions } from './handler.ts'
