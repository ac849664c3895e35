// Three signs tell a credential from ordinary text: its name, a vendor's shape, and randomness. It must show two of them.

/** Any words may follow the first group, as in `TOKEN_GITHUB_BOT`. The others have more meanings, and must end the name. */
const CREDENTIAL_NAME =
  /(?:token|secret|pass(?:word|wd|phrase)|\b(?:api|app|auth|access|secret|priv|private|master)?key|apikey)\b|(?:(?<!by|com|ask)pass|(?<!^|old)pwd|\b(?:pw|pat|keys|secrets|credentials?|auth|authorization|cookie|sig|salt|pepper))$/
/** These say where a credential is or what it is called. Vault's "secret id" is a password. */
const ABOUT_A_CREDENTIAL =
  /\b(?:(?<!secret )id|name|path|file|dir|ur[il]|arn|ref|alias|prefix|bucket|region|project|version|revision|commit|sha\d*|checksum|fingerprint|address|contract|mint|endpoint|issuer|audience|pub|(?<=key |token )(?:header|param|field))$/
/** The same at any place in a name, as in `CACHE_KEY_LINUX_X64`, unless a credential follows, as in `GPG_KEY_PASSWORD`. */
const OPENS_NOTHING =
  /\b(?:(?:sort|partition|hash|range|row|cache|commit|idempotency|routing|object|project|host|gpg) keys?|(?:key|token) (?:id|arn|alias|fingerprint|address|contract))\b(?!.*(?:token|secret|pass|key))/
/** Endings that say only which of several deployments a value is for. */
const DEPLOYMENT =
  /(?: (?:prod|production|live|staging|stage|dev|development|test|qa|local|old|new|eu|us|uk|ap|east|west|mainnet|testnet|v?\d+))+$/
/** Password managers keep an unlocked vault's key under such a name. Terminals keep an id there, which is shorter. */
const SESSION = { name: /\bsession\b/, value: /^[\w+/=-]{40,}$/ }
/** On a blockchain, a "token" is a currency with a public address. */
const CURRENCY = { name: /^(?!.*(?:secret|key|pass)).*token/, value: /^0x[\da-f]{40}$/i }
const PUBLIC_NAME =
  /\b(?:public|pub|publishable|anon|site) key\b|^(?:\w+ )?public\b(?!.*\b(?:token|secret|password)$)|^next public\b/
/** Only these say so plainly enough that even a weak value is a password. */
const PASSWORD_NAME =
  /(?:token|secret|pass(?:word|wd|phrase)|authorization)$|\b(?:api ?|secret |secret access |private |master )key$|(?:. |ssh|db|pg)(?:pass|pwd)$/

const VENDOR_PREFIXES = [
  'sk-|sk_|rk_(?:live|test)_|whsec_', // Anthropic, OpenAI, Stripe and many more
  'gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|npm_|pypi-|dckr_pat_',
  'xox[abeprs]-|xapp-|SG\\.|lin_api_|ntn_|shp(?:at|ss)_|ATATT',
  'AKIA|ASIA|AIza|ya29\\.|GOCSPX-|dop_v1_|hvs\\.|sbp_|sb_secret_|AGE-SECRET-KEY-',
  'hf_|gsk_|xai-|pplx-|r8_|tvly-',
]
const SHAPES = new RegExp(
  [
    `(?<![\\w-])(?:${VENDOR_PREFIXES.join('|')})[\\w-][\\w.+=-]{6,}[\\w=-]`,
    '(?<![\\w-])eyJ[\\w-]+\\.eyJ[\\w-]+\\.[\\w-]+', // A JSON Web Token
    '(?<=hooks\\.slack\\.com/services/|discord\\.com/api/webhooks/)[\\w/-]+',
  ].join('|'),
  'g',
)
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.*?)-----END/gs

const PUBLIC_KEY = /^(?:ssh-|ecdsa-|pk_|age1|-----BEGIN )/
/** A path, a URL or a file's name. A long stretch of base64 may start with a slash too. */
const LOCATION =
  /^(?:~|\.\.?|[A-Za-z]:)[\\/]|^(?![A-Za-z\d+/]{40})\/\.?[A-Z]?[a-z]{2,}\/|^arn:|:\/\/|\.(?:json|pem|key|pub|p8|p12|txt|ya?ml)$/
const PLACEHOLDER =
  /^(?:<.*>|\[.*\]|\$\{.*\}|\$[A-Z_]+|\{\{.*\}\}|true|false|yes|no|on|off|none|null|required|optional|enabled|disabled|\d{0,3})$/i

/** Such as `orders`, `createdAt`, `RapidAPI`, `PROD`, `ed25519` or `20240607`. */
const WORD_OR_NUMBER =
  /^(?:[a-z]{1,24}|[A-Z]{1,24}|[a-z]*(?:[A-Z][a-z]{1,15}){1,4}|[A-Z][a-z]{3,15}[A-Z]{2,4})\d{0,5}$|^\d{0,9}$/
/** A plus sign joins words only in the likes of `ctrl+shift+p`. In base64 it is one more random character. */
const SEPARATOR = /[-_./:,;=#]|(?<=[a-z]{3})\+(?=[a-z])/
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{5}/i
const ENOUGH_RANDOMNESS = 10

/** The credentials in a named value that are so unlike ordinary text that they can be masked wherever they appear. */
export function credentialsIn(name: string, value: string): string[] {
  const words = wordsOf(name)
  const found = [...value.matchAll(PRIVATE_KEY)].flatMap(([, body]) => partsOfKey(body!))
  if (PUBLIC_NAME.test(words)) return found
  const isNamed = namesACredential(words, value)
  for (const [shaped] of value.matchAll(SHAPES)) if (isNamed ? isVaried(shaped) : isRandom(shaped)) found.push(shaped)
  // A value can be a list, a cookie or "Bearer …".
  if (isNamed && canBeSecret(value)) found.push(...[value, ...value.split(/[\s,;]+|=(?=[^=])/)].filter(isRandom))
  return found
}

function namesACredential(words: string, value: string): boolean {
  const fits = (kind: { name: RegExp; value: RegExp }): boolean => kind.name.test(words) && kind.value.test(value)
  if (ABOUT_A_CREDENTIAL.test(words) || OPENS_NOTHING.test(words) || fits(CURRENCY)) return false
  return CREDENTIAL_NAME.test(words) || fits(SESSION)
}

/** Whether the user name of a URL is really a token, as in `https://TOKEN@host`. */
export function isTokenAsUser(name: string, user: string): boolean {
  return /^[^@]{20,}$/.test(user) && isRandom(user) && !PUBLIC_NAME.test(wordsOf(name))
}

/** Whether `NAME=value` shows a password, however weak. */
export function isPassword(name: string, value: string): boolean {
  const words = wordsOf(name)
  // `password=password` is how code passes an argument.
  return PASSWORD_NAME.test(words) && !PUBLIC_NAME.test(words) && canBeSecret(value) && value !== name
}

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value)
}

/** Words, short numbers and separators count for little, so that only the likes of `4f9a8b7c6d` are enough. */
export function isRandom(value: string): boolean {
  if (/\s/.test(value) || !canBeSecret(value) || !isVaried(value)) return false
  const parts = value.split(SEPARATOR)
  const random = parts.filter((part) => !WORD_OR_NUMBER.test(part) || UNPRONOUNCEABLE.test(part)).join('').length
  return random >= ENOUGH_RANDOMNESS / 2 && random + (value.length - random) / 3 >= ENOUGH_RANDOMNESS
}

function canBeSecret(value: string): boolean {
  return ![PUBLIC_KEY, LOCATION, PLACEHOLDER].some((pattern) => pattern.test(value))
}

/** `sk-xxxxxxxx` is an example, and no key. */
function isVaried(value: string): boolean {
  return new Set(value).size > 6
}

/** Each line is one too, since a tool may number or indent them. */
function partsOfKey(body: string): string[] {
  const lines = body.split(/\s+|\\[rn]/).filter((line) => /^[\w+/=]{12,}$/.test(line) && isVaried(line))
  return [body.trim(), ...lines].filter(isVaried)
}

/** `X-Api-Key`, `apiKey`, `--api-key` and `API_KEY_PROD` all end in "api key". */
function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(DEPLOYMENT, '')
}
