import { FILE_LINK } from '../protocol.ts'
import type { Remote, TransportOptions } from './remote.ts'

type Linked = { url: string }

/** Turns the route's links to files into URLs that a page can use, and back into the files. */
export class Files {
  readonly #wantsData: boolean

  constructor(
    private readonly remote: Remote,
    options: TransportOptions,
  ) {
    this.#wantsData = options.files ? options.files === 'data' : isHiddenFromPage(options)
  }

  /** Parts or chunks from the route, as the app gets them. */
  async usable<T extends object>(parts: T[]): Promise<T[]> {
    if (!parts.some(isLink)) return parts
    const usable = async (part: T): Promise<T> => {
      if (!isLink(part)) return part
      const url = this.remote.urlOf(part.url)
      // One missing file must not keep the chat from showing.
      return { ...part, url: this.#wantsData ? await this.#dataOf(url).catch(() => url) : url }
    }
    return Promise.all(parts.map(usable))
  }

  /** Whether the route serves this part's file. */
  isServed(part: object): part is Linked {
    return hasUrl(part) && part.url.startsWith(this.remote.urlOf(FILE_LINK))
  }

  /** Parts for a new message. The route takes any URL as a link and never follows it, so it needs the files themselves. */
  withData(parts: object[]): Promise<object[]> {
    const withData = async (part: object): Promise<object> =>
      this.isServed(part) ? { ...part, url: await this.#dataOf(part.url) } : part
    return Promise.all(parts.map(withData))
  }

  #dataOf(url: string): Promise<string> {
    return this.remote.retrying(() => this.remote.text(`${url}&as=url`))
  }
}

/** An `<img>` or a link sends only cookies, and the route refuses one from another site. */
function isHiddenFromPage({ api = '', headers, fetch }: TransportOptions): boolean {
  if (typeof location === 'undefined') return false
  return Boolean(headers ?? fetch) || new URL(api, location.href).origin !== location.origin
}

function hasUrl(part: object): part is Linked {
  return 'url' in part && typeof part.url === 'string'
}

function isLink(part: object): part is Linked {
  return hasUrl(part) && 'mediaType' in part && part.url.startsWith(FILE_LINK)
}
