import type { FileUIPart, TextUIPart, UserContent } from 'ai'
import type { SteeringMessage } from '../parts-of-7.ts'
import { partsOf } from './binding.ts'
import { base64Of } from './output-files.ts'

type UserPart = Exclude<UserContent, string>[number]

/** The parts that show a message which the app added to a run with AI SDK 7's steering. */
export function steeringParts(steering: SteeringMessage): (TextUIPart | FileUIPart)[] {
  return 'parts' in steering ? steering.parts : (partsOf(steering.message) as UserPart[]).map(uiPart)
}

function uiPart(part: UserPart): TextUIPart | FileUIPart {
  const { providerOptions: providerMetadata, ...rest } = part
  if (rest.type === 'text') return { ...rest, providerMetadata }
  const {
    mediaType = 'image',
    filename,
    data,
  } = rest.type === 'file' ? rest : { ...rest, data: rest.image, filename: undefined }
  return { type: 'file', mediaType, filename, url: urlOf(data, mediaType), providerMetadata }
}

/** A file's data is bytes, base64 or a URL, and on 7 it may be wrapped in an object. A provider's reference has no URL. */
function urlOf(data: unknown, mediaType: string): string {
  if (data instanceof URL || (typeof data === 'string' && URL.canParse(data))) return String(data)
  if (typeof data === 'string' || data instanceof Uint8Array || data instanceof ArrayBuffer)
    return `data:${mediaType};base64,${base64Of(data)}`
  const { url, data: bytes, text } = data as { url?: URL; data?: unknown; text?: string }
  const inner = url ?? bytes ?? (text === undefined ? undefined : Buffer.from(text))
  return inner === undefined ? '' : urlOf(inner, mediaType)
}
