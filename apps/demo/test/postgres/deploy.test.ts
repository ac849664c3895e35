import { scratchDatabase } from '@inkfirst/lab/postgres'
import { deployChecks } from '../browser/deploy-checks.ts'

deployChecks(async () => ['--postgres', await scratchDatabase()])
