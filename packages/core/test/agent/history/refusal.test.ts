import { expect, test } from 'vitest'
import { refusalOf } from '../../../src/agent/history/refusal.ts'

test.each([
  [400, 'prompt is too long: 210,500 tokens > 200,000 maximum', { cause: 'tokens', counted: 210_500, window: 200_000 }],
  [
    400,
    'input length and `max_tokens` exceed context limit: 190000 + 20000 > 200000',
    { cause: 'tokens', counted: 190_000, window: 180_000 },
  ],
  [
    400,
    "This model's maximum context length is 8192 tokens. However, your messages resulted in 9001 tokens.",
    { cause: 'tokens', counted: 9001, window: 8192 },
  ],
  [
    400,
    'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).',
    { cause: 'tokens', counted: 1_200_000, window: 1_048_576 },
  ],
  [undefined, 'Your input exceeds the context window of this model.', { cause: 'tokens' }],
  [413, '<html>nginx</html>', { cause: 'bytes' }],
  [400, 'Request payload size exceeds the limit: 20971520 bytes.', { cause: 'bytes' }],
  [400, 'messages.1.content.0: Invalid `signature` in `thinking` block.', { cause: 'content' }],
  [404, "Item with id 'rs_1' not found.", { cause: 'content' }],
  [400, 'No.', { cause: 'unknown' }],
  [404, 'model: claude-none', undefined],
  [400, 'API key not valid. Please pass a valid API key.', undefined],
  [401, 'Wrong key', undefined],
  [429, 'Too many tokens, please wait', undefined],
  [429, 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000', { cause: 'tokens' }],
  [undefined, 'Input validation error: `inputs` must be <= 4096', { cause: 'unknown' }],
  [undefined, 'Overloaded', undefined],
])('status %s with "%s"', (status, text, refusal) => {
  expect(refusalOf(text, status)).toEqual(refusal)
})
