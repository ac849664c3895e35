const SECRET_NAME =
  /(?:^|[_-])(?:(?:api)?key|token|pass(?:word|wd|phrase)?|pat|credentials?|auth(?:orization)?|cookie)s?$|secret|password$|_pwd$/i
/** These say where a secret is, or what it is called. */
const ABOUT_A_SECRET = /[_-](?:dir|path|file|name|arn)$/i
/** A password in a URL, and a named value in a URL's query, a flag or a header line. */
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g
const NAMED_VALUE = /(?<![\w-])([\w-]+)(?:=|: *)(?:(?:Bearer|Basic) +)?([^\s&;]+)/g
/** Masking a path, a number or a word such as "postgres" would spoil the chat, and hide nothing. */
const NO_SECRET =
  /^(?:.{0,7}|[a-z]{1,15}|\d{1,15}|[/~][\w./-]*\/[\w./-]*\.\w+|\.\.?\/.*|[\w/-]+\.(?:json|pem|key|txt|ya?ml)|\/(?:tmp|run|var|home|Users)\/.*)$/s

/**
 * The secrets in an agent's configuration, each with its name: the values of fields such as `API_KEY` or
 * `Authorization`, of flags such as `--token`, and passwords in URLs.
 */
export function secretsIn(config: unknown): Map<string, string> {
  const secrets = new Map<string, string>()
  const add = (name: string, secret: string): unknown => NO_SECRET.test(secret) || secrets.set(secret, name)
  const visit = (name: string, value: unknown): void => {
    if (typeof value === 'string') {
      if (isSecretName(name)) add(name, value.trim().replace(/^(?:Bearer|Basic|token) +/i, ''))
      for (const [, password] of value.matchAll(URL_PASSWORD)) add(name, password!)
      for (const [, key, given] of value.replaceAll('://', ' ').matchAll(NAMED_VALUE))
        if (isSecretName(key!)) add(key!, given!)
    } else if (Array.isArray(value)) {
      for (const [index, each] of value.entries()) visit(/^--[\w-]+$/.exec(String(value[index - 1]))?.[0] ?? name, each)
    } else if (isPlain(value)) for (const [key, field] of Object.entries(value)) visit(key, field)
  }
  visit('', config)
  return secrets
}

function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2')
  return SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words)
}

/** An in-process MCP server is a live object, and no configuration. */
function isPlain(value: unknown): value is object {
  return typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value))
}
