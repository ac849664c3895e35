import { afterAll, beforeEach } from 'vitest'
import { closeStores } from '../stores/postgres.ts'
import { endLeftovers } from './leftovers.ts'

// The first of a test's hooks runs last, so the stores outlast their hosts.
beforeEach(({ onTestFinished }) => onTestFinished(closeStores))
afterAll(endLeftovers)
