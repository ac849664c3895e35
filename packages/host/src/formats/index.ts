export { jsonFormat } from './json.ts'
export { markdownFormat } from './markdown.ts'
