// An MCP server with one tool, which makes the file that the server was started with.
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      {
        name: 'make',
        description: 'Makes a file',
        inputSchema: { type: 'object', properties: { text: { type: 'string' } } },
      },
    ],
  }),
  'tools/call'({ arguments: { text } }) {
    writeFileSync(process.argv[2], text)
    return { content: [{ type: 'text', text: 'Made it' }] }
  },
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line)
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: METHODS[method]?.(params) ?? {} }))
}
