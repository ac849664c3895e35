export { type HostSetup, type SharedHost, sharedHost, type SharedHostOptions } from './shared-host.ts'
