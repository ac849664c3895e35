// Arrays in PostgreSQL's binary form. The driver would send them as text, which costs both sides more than the write does.

const HEADER_BYTES = 20
const LENGTH_BYTES = 4

function arrayOf<T>(
  typeOid: number,
  items: readonly T[],
  lengthOf: (item: T) => number,
  write: (buffer: Buffer, offset: number, item: T) => void,
): Buffer {
  const buffer = Buffer.allocUnsafe(items.reduce((sum, item) => sum + LENGTH_BYTES + lengthOf(item), HEADER_BYTES))
  // One dimension, no nulls, the type of the elements, their count, and the first index.
  let offset = [1, 0, typeOid, items.length, 1].reduce((at, field) => buffer.writeInt32BE(field, at), 0)
  for (const item of items) {
    const length = lengthOf(item)
    offset = buffer.writeInt32BE(length, offset)
    write(buffer, offset, item)
    offset += length
  }
  return buffer
}

/** The numbers must be whole, and not negative. */
export function bigintArray(numbers: readonly number[]): Buffer {
  return arrayOf(
    20,
    numbers,
    () => 8,
    (buffer, offset, number) => {
      buffer.writeUInt32BE(Math.floor(number / 2 ** 32), offset)
      buffer.writeUInt32BE(number >>> 0, offset + 4)
    },
  )
}

export function booleanArray(flags: readonly boolean[]): Buffer {
  return arrayOf(
    16,
    flags,
    () => 1,
    (buffer, offset, flag) => (buffer[offset] = Number(flag)),
  )
}

export function byteaArray(items: readonly { data: string | Buffer; bytes: number }[]): Buffer {
  return arrayOf(
    17,
    items,
    ({ bytes }) => bytes,
    (buffer, offset, { data }) => (typeof data === 'string' ? buffer.write(data, offset) : data.copy(buffer, offset)),
  )
}
