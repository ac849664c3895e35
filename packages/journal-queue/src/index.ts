export type { Batch, Entry, LogWriter, Position, Queue } from '@inkfirst/core/log'
export { createQueue, QueueError, type QueueOptions } from './write-queue.ts'
