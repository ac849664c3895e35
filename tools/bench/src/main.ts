import { cpus } from 'node:os'
import { benchFeatures } from './features.ts'
import { benchList } from './list.ts'
import { benchMirrors } from './mirrors.ts'
import { benchImport, benchOpen } from './read.ts'
import { benchStream } from './stream.ts'
import { benchWrite } from './write.ts'

const PARTS = {
  write: benchWrite,
  open: benchOpen,
  stream: benchStream,
  import: benchImport,
  list: benchList,
  mirrors: benchMirrors,
  features: benchFeatures,
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)
if (chosen.some((name) => !(name in PARTS))) throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}`)
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. Medians, spread, and the ratio to the first row.`,
)
for (const name of chosen) await PARTS[name as keyof typeof PARTS]()
