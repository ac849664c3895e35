// What another store needs to keep the same lines as a file does. It loads no native module.
export { coalescing } from '../coalescing.ts'
export { staleCursor } from '../cursor.ts'
export { StoreError } from '../errors.ts'
export { FORMAT, newHeader } from '../header.ts'
export { checkId } from '../id.ts'
export { encodeEvent, entryAsRead } from '../line.ts'
export { takingTurns } from '../turns.ts'
export { decodeLines, lastSeqOf } from '../walk.ts'
