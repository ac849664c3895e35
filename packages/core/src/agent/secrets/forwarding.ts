type Call = (...args: never[]) => unknown

/** Gives the value to use in place of a member that the original has. */
export type Overrides<T> = { [K in keyof T]?: (member: NonNullable<T[K]>) => T[K] }

/**
 * An object that has exactly the members of the original, now and later. Getters and methods run on the original, so its
 * private fields work. Each call of a method goes through `around`.
 */
export function forwarding<T extends object>(
  original: T,
  overrides: Overrides<T>,
  around: (call: () => unknown) => unknown = (call) => call(),
): T {
  const get = (name: string | symbol): unknown => {
    let member: unknown = Reflect.get(original, name)
    if (typeof member === 'function' && name !== 'constructor')
      member = new Proxy(member as Call, {
        apply: (method, _, args) => around(() => Reflect.apply(method, original, args)),
      })
    const override = Object.hasOwn(overrides, name) && (overrides[name as keyof T] as (member: unknown) => unknown)
    return override && member !== undefined && member !== null ? override(member) : member
  }
  // The target is an empty object, because a proxy of a frozen object must return that object's own values.
  return new Proxy({} as T, {
    get: (_, name) => get(name),
    set: (_, name, value) => Reflect.set(original, name, value),
    deleteProperty: (_, name) => Reflect.deleteProperty(original, name),
    has: (_, name) => name in original,
    ownKeys: () => Reflect.ownKeys(original),
    getPrototypeOf: () => Reflect.getPrototypeOf(original),
    getOwnPropertyDescriptor(_, name) {
      const own = Reflect.getOwnPropertyDescriptor(original, name)
      return own && { value: get(name), enumerable: own.enumerable, writable: true, configurable: true }
    },
  })
}
