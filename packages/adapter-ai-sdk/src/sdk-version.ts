import * as sdk from 'ai'

/** Only for the server: this import keeps all of `ai` in a browser's bundle. */
export const isSdk7 = 'registerTelemetry' in sdk
