// An MCP server on stdio. `secret` tells its SECRET variable, and `form` asks the user and tells the answer.
import { createInterface } from 'node:readline'

const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const text = (value) => ({ content: [{ type: 'text', text: value }] })
const properties = {
  colour: { type: 'string', enum: ['red', 'green'] },
  count: { type: 'integer', title: 'How many?' },
}
let waiting

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params, result } = JSON.parse(line)
  if (id === undefined) return
  if (method === undefined) return write({ id: waiting, result: text(JSON.stringify(result)) })
  if (method === 'initialize') {
    const serverInfo = { name: 'test', version: '1' }
    return write({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } })
  }
  if (method === 'tools/list')
    return write({
      id,
      result: { tools: ['secret', 'form'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
    })
  if (method !== 'tools/call') return write({ id, error: { code: -32601, message: 'Unknown method' } })
  if (params.name === 'secret') return write({ id, result: text(process.env.SECRET) })
  waiting = id
  const form = { message: 'Choose', requestedSchema: { type: 'object', properties } }
  write({ id: 'form', method: 'elicitation/create', params: form })
})
