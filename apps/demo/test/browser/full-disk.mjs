import fs from 'node:fs'

// Loaded into the server: its disk is full for as long as the file named by FULL_DISK exists.
const { writeSync } = fs
fs.writeSync = (fd, ...rest) => {
  if (fd <= 2 || !fs.existsSync(process.env.FULL_DISK)) return writeSync(fd, ...rest)
  throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' })
}
