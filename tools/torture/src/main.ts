import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { clusterMutants } from './cluster/mutants.ts'
import { cluster } from './cluster/part.ts'
import { noDescriptors } from './real/descriptors.ts'
import { failedFsync, fullDisk, readOnlyFolder } from './real/disk-errors.ts'
import { kills } from './real/kills.ts'
import { powerCuts } from './real/power-cuts.ts'
import { mutants, replay, simulation } from './sim/part.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string' },
    seed: { type: 'string' },
    store: { type: 'string' },
    scratch: { type: 'string' },
  },
})
const [count, seed] = [values.count, values.seed].map((text) => {
  if (text !== undefined && !/^[1-9]\d*$/.test(text)) throw new Error(`"${text}" is not a whole number above 0`)
  return text === undefined ? undefined : Number(text)
})
const { store = 'postgres' } = values
if (store !== 'postgres' && store !== 'files')
  throw new Error(`"${store}" is no store. The stores are postgres and files`)

const PARTS: Record<string, { run: (scratch: string) => Promise<string>; mounts?: true }> = {
  mutants: { run: mutants },
  simulation: { run: () => (seed && !count ? replay(seed) : simulation(count, seed)) },
  kills: { run: (scratch) => kills(scratch, count) },
  'power-cuts': { run: (scratch) => powerCuts(scratch, count), mounts: true },
  'full-disk': { run: fullDisk, mounts: true },
  'read-only': { run: readOnlyFolder, mounts: true },
  'failed-fsync': { run: failedFsync },
  descriptors: { run: noDescriptors },
  cluster: { run: (scratch) => cluster(scratch, { store, count, seed }) },
  'cluster-mutants': { run: (scratch) => clusterMutants(scratch, seed) },
}

/** Each part gets a process, and one that mounts gets a namespace, whose mounts go with it however it ends. */
function runApart(name: string): boolean {
  const scratch = mkdtempSync(join(tmpdir(), 'inkfirst-torture-'))
  const flags = Object.entries({ ...values, scratch }).map(([flag, value]) => `--${flag}=${value}`)
  const command = [
    ...(PARTS[name]!.mounts ? ['unshare', '-m'] : []),
    process.execPath,
    process.argv[1]!,
    name,
    ...flags,
  ]
  const start = performance.now()
  console.log(`\n${name}`)
  const { status, signal, error } = spawnSync(command[0]!, command.slice(1), { stdio: 'inherit' })
  rmSync(scratch, { recursive: true, force: true })
  if (signal === 'SIGINT') process.exit(130)
  if (error) console.error(error.message)
  console.log(`${status === 0 ? 'Passed' : 'FAILED'} in ${Math.round((performance.now() - start) / 1000)} s`)
  return status === 0
}

const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}`)

if (values.scratch) console.log(await PARTS[positionals[0]!]!.run(values.scratch))
else {
  process.on('SIGINT', () => {}) // The part ends by it, and this process cleans up.
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)
  const failed = (positionals.length ? positionals : Object.keys(PARTS)).filter((name) => !runApart(name))
  if (failed.length)
    console.error(`\nFailed: ${failed.join(', ')}. The real faults need Linux, root, strace, mkfs.ext4 and PostgreSQL.`)
  process.exitCode = failed.length ? 1 : 0
}
