import { MessageChannel, Worker } from 'node:worker_threads'
import { errorInfo, InkfirstError } from '@inkfirst/core'
import { expose, type Remote, wrap } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import type { LocalChroma } from '../chroma/index.ts'
import type { SearchOptions } from './choice.ts'
import type { Search } from './search.ts'
import type { WorkerData } from './worker.ts'

export interface SearchWorker {
  /** Fails as `mirror_failed`, also if the thread has ended or ends meanwhile. */
  call<T>(act: (search: Remote<Search>) => Promise<T>): Promise<T>
  /** Resolves with the reason, however the thread ends. */
  ended: Promise<string>
  terminate(): Promise<unknown>
}

/** One thread that runs a `Search`, from its start to its end. */
export function startWorker(options: SearchOptions, chroma: LocalChroma): SearchWorker {
  const { port1, port2: chromaPort } = new MessageChannel()
  expose(chroma, nodeEndpoint(port1))
  const workerData: WorkerData = { options, chromaPort }
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData, transferList: [chromaPort] })
  const search = wrap<Search>(nodeEndpoint(worker))
  const waiting = new Set<(cause: unknown) => void>()
  let failure: Error | undefined

  const ended = new Promise<string>((resolve) => {
    worker.on('error', (error) => resolve(errorInfo(error).message))
    worker.on('exit', (code) => resolve(`Its thread ended with code ${code}`))
  })
  void ended.then((reason) => {
    port1.close()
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
