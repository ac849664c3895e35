import { join } from 'node:path'
import { scratch } from '@inkfirst/lab'
import { keywordSuite } from '../../core/test/mirror-kit/keyword-suite.ts'
import { sqliteMirror } from '../src/index.ts'

keywordSuite(() => sqliteMirror(join(scratch(), 'mirror.sqlite')))
