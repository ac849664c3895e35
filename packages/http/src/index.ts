export { checkSite } from '@inkfirst/core/internal/node'
export { errorResponse } from './errors.ts'
export { createHandler, type HandlerOptions } from './handler.ts'
