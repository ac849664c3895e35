export type { Sink } from '@inkfirst/core/log'
export { createSink, type EventSink, SinkError, type SinkOptions, type SinkQueue } from './sink.ts'
