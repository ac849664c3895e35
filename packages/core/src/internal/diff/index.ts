// An entry of its own, so that only the adapters load the `diff` package.

export {
  diffHeader,
  diffNote,
  formatHunks,
  hunksBetween,
  parseDiff,
  patched,
  unifiedDiff,
  unpatched,
} from './unified.ts'
