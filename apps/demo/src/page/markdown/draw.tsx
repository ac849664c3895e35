import { decodeHTMLStrict as decode } from 'entities/decode'
import type { MarkedToken, Token, Tokens } from 'marked'
import { createElement, Fragment, type ReactNode } from 'react'
import { plain } from '../lib/format.ts'
import { Code } from './code.tsx'

const DEEPEST = 40

/** Tokens become elements, never HTML. Tags stay text, and an image is at most a link. */
export function draw(given: Token, depth = 0): ReactNode {
  const token = given as MarkedToken
  if (depth > DEEPEST) return token.raw
  const all = (tokens: Token[] = []): ReactNode =>
    tokens.map((child, index) => <Fragment key={index}>{draw(child, depth + 1)}</Fragment>)
  switch (token.type) {
    case 'space':
    case 'def':
      return null
    case 'text':
      return token.tokens ? all(token.tokens) : plain(decode(token.raw))
    case 'escape':
      return token.text
    case 'paragraph':
      return <p>{all(token.tokens)}</p>
    case 'heading':
      // The page's own title is the only first-level heading.
      return createElement(`h${Math.min(6, token.depth + 1)}`, {}, all(token.tokens))
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, {}, all(token.tokens))
    case 'br':
    case 'hr':
      return createElement(token.type)
    case 'list':
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>
    case 'list_item':
      return <li className={token.task ? 'task' : undefined}>{all(token.tokens)}</li>
    case 'checkbox':
      return <input type="checkbox" aria-label="Done" checked={token.checked} disabled />
    case 'codespan':
      return <code>{plain(token.text)}</code>
    case 'code':
      return <Code text={plain(token.text)} language={token.lang?.split(/\s/)[0]} />
    case 'link':
      return link(token.href, all(token.tokens))
    case 'image':
      return link(token.href, `[Image: ${token.text || token.href.slice(0, 80)}]`)
    case 'table':
      return table(token, all)
    case 'html':
      return token.block ? <p className="verbatim">{plain(token.raw).trimEnd()}</p> : plain(token.raw)
  }
}

function link(target: string, children: ReactNode): ReactNode {
  const href = decode(target)
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <span title={href.slice(0, 200)}>{children}</span>
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  )
}

function table({ header, rows }: Tokens.Table, all: (tokens: Token[]) => ReactNode): ReactNode {
  const row = (cells: Tokens.TableCell[], key: number): ReactNode => (
    <tr key={key}>
      {cells.map(({ header, align, tokens }, key) => createElement(header ? 'th' : 'td', { key, align }, all(tokens)))}
    </tr>
  )
  return (
    <div className="table">
      <table>
        <thead>{row(header, 0)}</thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
    </div>
  )
}
