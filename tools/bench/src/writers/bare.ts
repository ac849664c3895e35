import fs from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { crc32 } from 'node:zlib'
import type { Writer } from './writer.ts'

const fdatasync = promisify(fs.fdatasync)

/** The limit: encode, checksum and write each line, with the same fsyncs on the thread pool. */
export const bareLoop: Writer = async (folder) => {
  const fds: number[] = []
  return {
    async chat(id) {
      const fd = fs.openSync(join(folder, id), 'a')
      fds.push(fd)
      fs.writeSync(fd, '{}\n')
      await fdatasync(fd)
      let seq = 1
      return (step) => {
        for (const event of step) {
          const body = JSON.stringify({ type: event.type, seq: ++seq, ...(event as object) }).slice(0, -1)
          fs.writeSync(fd, `${body},"crc":"${crc32(body).toString(16).padStart(8, '0')}"}\n`)
        }
        return fdatasync(fd)
      }
    },
    close: () => fds.forEach((fd) => fs.closeSync(fd)),
  }
}
