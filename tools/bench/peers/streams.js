export { DBOS } from '@dbos-inc/dbos-sdk'
export { Redis } from 'ioredis'
