import { MessageChannel, type MessagePort, Worker, type WorkerOptions } from 'node:worker_threads'
import { errorInfo, InkfirstError } from '@inkfirst/core'
import { expose, type Remote, wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { MergedSearch } from '../search.ts'

/** The worker's file, or a function that starts it. A bundler follows the file only if it sees `new Worker(new URL(…))`. */
export type WorkerFile = URL | string | ((options: WorkerOptions) => Worker)

export interface WorkerData {
  data: unknown
  /** Carries the worker's calls to the `server` on the main thread. */
  serverPort?: MessagePort
}

export interface SearchWorker {
  /** Fails as `mirror_failed`, also if the thread has ended or ends meanwhile. */
  call<T>(act: (search: Remote<MergedSearch>) => Promise<T>): Promise<T>
  /** Resolves with the reason, however the thread ends. */
  ended: Promise<string>
  terminate(): Promise<unknown>
}

/** Starts one worker on a file that calls `serveSearch`. */
export function startWorker(file: WorkerFile, data: unknown, server?: object): SearchWorker {
  const channel = server && new MessageChannel()
  const workerData: WorkerData = { data, serverPort: channel?.port2 }
  const options = { workerData, transferList: channel && [channel.port2] }
  const worker = typeof file === 'function' ? file(options) : new Worker(file, options)
  if (channel) expose(server, nodeEndpoint(channel.port1))
  const search = wrap<MergedSearch>(nodeEndpoint(worker))
  const waiting = new Set<(cause: unknown) => void>()
  let failure: Error | undefined

  const ended = new Promise<string>((resolve) => {
    worker.on('error', (error) => resolve(errorInfo(error).message))
    worker.on('exit', (code) => resolve(`Its thread ended with code ${code}`))
  })
  void ended.then((reason) => {
    channel?.port1.close()
    failure = new Error(`Search has stopped, and will start again shortly. ${reason}`)
    for (const fail of waiting) fail(failure)
  })

  return {
    ended,
    terminate: () => worker.terminate(),
    call: (act) =>
      new Promise((resolve, reject) => {
        const fail = (cause: unknown): void => reject(new InkfirstError('mirror_failed', errorInfo(cause).message))
        if (failure) return fail(failure)
        waiting.add(fail)
        void act(search)
          .then(resolve, fail)
          .finally(() => waiting.delete(fail))
      }),
  }
}
