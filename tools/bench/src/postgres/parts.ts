import { benchDeltas } from './deltas.ts'
import { benchIdle } from './idle.ts'
import { benchLatency } from './latency.ts'
import { benchScale } from './scale.ts'

export const POSTGRES_PARTS = {
  'postgres:deltas': benchDeltas,
  'postgres:latency': benchLatency,
  'postgres:scale': benchScale,
  'postgres:idle': benchIdle,
}
