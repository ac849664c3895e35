// What another store needs to keep the same lines as a file does. It loads no native module.
export { staleCursor } from '../cursor.ts'
export { StoreError } from '../errors.ts'
export { FORMAT, newHeader } from '../header.ts'
export { checkId } from '../id.ts'
export { decodeLine, encodeEvent, entryAsRead } from '../line.ts'
export { passingOver } from '../pass-over.ts'
export { takingTurns } from '../turns.ts'
