export { checkSite } from './site.ts'
export { errorResponse } from './errors.ts'
export { createHandler, type HandlerOptions } from './handler.ts'
