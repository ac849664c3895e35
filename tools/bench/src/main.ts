import { cpus } from 'node:os'
import { benchJournal } from './journal.ts'
import { benchMirrors } from './mirrors.ts'

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians, quartiles, and the ratio to the first row.`,
)

const [only] = process.argv.slice(2)
for (const [name, bench] of Object.entries({ journal: benchJournal, mirrors: benchMirrors })) {
  if (only === undefined || only === name) await bench()
}
