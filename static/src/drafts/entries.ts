// The entries of local or session storage whose keys share a prefix.

/** Even naming `localStorage` throws where the browser forbids it, so each use goes through this. */
export type StorageGetter = () => Storage;

/** Storage that is forbidden acts as storage that is empty and full. */
export class Entries {
  constructor(
    private readonly storage: StorageGetter | undefined,
    private readonly prefix: string,
  ) {}

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return this.storage && use(this.storage());
    } catch {
      return undefined;
    }
  }

  ids(): string[] {
    const keys = this.attempt(Object.keys) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  get(id: string): string | undefined {
    return this.attempt((storage) => storage.getItem(this.prefix + id)) ?? undefined;
  }

  /** Whether the browser kept it. */
  set(id: string, value: string): boolean {
    const isKept = this.attempt((storage) => {
      storage.setItem(this.prefix + id, value);
      return true;
    });
    return isKept ?? false;
  }

  remove(id: string): void {
    this.attempt((storage) => storage.removeItem(this.prefix + id));
  }
}
