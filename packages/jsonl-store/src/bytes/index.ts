export { FolderBytes } from './folder-bytes.ts'
