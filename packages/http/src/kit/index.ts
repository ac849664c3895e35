export { guardedHandler, type GuardOptions } from '../guard.ts'
export { readJson } from '../input.ts'
export { textStream } from '../reply-stream.ts'
export { encodeEvent, eventStream } from '../sse.ts'
