import { scratchDatabase } from '@inkfirst/lab/postgres'
import { keywordSuite } from '../../../core/test/mirror-kit/keyword-suite.ts'
import { postgresMirror } from '../../src/index.ts'

const url = await scratchDatabase()
let made = 0

keywordSuite(() => postgresMirror({ url, schema: `mirror ${made++}` }))
