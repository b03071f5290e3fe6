// The queues that practice sites supply as globals, for driver.ts. They answer to the calls of datastructures-js.
type Compare = (a: unknown, b: unknown) => number;
type PriorityOf = (element: unknown) => unknown;
type Options = { compare?: Compare; priority?: PriorityOf };
type Entry = { priority: unknown; element: unknown };

/** Version 5 takes options, and gives `{ element, priority }` unless they have `compare`. Version 6 gives elements. */
let wrapsByDefault = false;

class PriorityQueue {
  #heap: Entry[] = [];
  #compare: Compare;
  #priorityOf: PriorityOf;
  #wraps: boolean;
  readonly #mayWrap: boolean;

  /** `order` is 1 to give the least priority first, and -1 for the greatest. Without it, a function is a comparison. */
  constructor(given?: Compare | Options, elements?: Iterable<unknown>, order?: number) {
    const options: Options =
      typeof given === 'function' ? (order ? { priority: given as PriorityOf } : { compare: given }) : (given ?? {});
    const sign = order ?? 1;
    this.#compare = options.compare ?? ((a, b) => ((a as number) < (b as number) ? -sign : a === b ? 0 : sign));
    this.#priorityOf = options.priority ?? ((element) => element);
    this.#mayWrap = typeof given !== 'function' && !options.compare;
    this.#wraps = this.#mayWrap && (wrapsByDefault || options.priority !== undefined);
    for (const element of elements ?? []) this.enqueue(element);
  }

  static fromArray(elements: unknown[], given?: Compare): PriorityQueue {
    return new this(given, elements);
  }

  #follows(a: Entry, b: Entry): boolean {
    return this.#compare(a.priority, b.priority) > 0;
  }

  #shown(entry: Entry | undefined): unknown {
    if (!entry) return null;
    return this.#wraps ? entry : entry.element;
  }

  enqueue(element: unknown, priority?: unknown): this {
    const hasPriority = this.#mayWrap && priority !== undefined;
    this.#wraps ||= hasPriority;
    const entry = { priority: hasPriority ? priority : this.#priorityOf(element), element };
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && this.#follows(heap[(at - 1) >> 1], entry); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
    return this;
  }

  dequeue(): unknown {
    const heap = this.#heap;
    const first = heap[0];
    const last = heap.pop();
    if (last && heap.length > 0) {
      let at = 0;
      for (let child = 1; child < heap.length; child = 2 * at + 1) {
        if (child + 1 < heap.length && this.#follows(heap[child], heap[child + 1])) child++;
        if (!this.#follows(last, heap[child])) break;
        heap[at] = heap[child];
        at = child;
      }
      heap[at] = last;
    }
    return this.#shown(first);
  }

  push(element: unknown): this {
    return this.enqueue(element);
  }

  pop(): unknown {
    return this.dequeue();
  }

  front(): unknown {
    return this.#shown(this.#heap[0]);
  }

  back(): unknown {
    return this.#shown(this.#heap.reduce((last, entry) => (this.#follows(entry, last) ? entry : last), this.#heap[0]));
  }

  contains(matches: (element: unknown) => boolean): boolean {
    return this.#heap.some(({ element }) => matches(element));
  }

  remove(matches: (element: unknown) => boolean): unknown[] {
    const sorted = this.#sorted();
    const removed = new Set(sorted.filter(({ element }) => matches(element)));
    // A sorted array is a heap.
    this.#heap = sorted.filter((entry) => !removed.has(entry));
    return Array.from(removed, (entry) => this.#shown(entry));
  }

  size(): number {
    return this.#heap.length;
  }

  isEmpty(): boolean {
    return this.#heap.length === 0;
  }

  clear(): void {
    this.#heap = [];
  }

  #sorted(): Entry[] {
    return [...this.#heap].sort((a, b) => Number(this.#follows(a, b)) - Number(this.#follows(b, a)));
  }

  toArray(): unknown[] {
    return this.#sorted().map((entry) => this.#shown(entry));
  }

  /** As in that library, going through a queue empties it. */
  *[Symbol.iterator](): Iterator<unknown> {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

class MinPriorityQueue extends PriorityQueue {
  constructor(given?: Compare | Options, elements?: Iterable<unknown>) {
    super(given, elements, 1);
  }
}

class MaxPriorityQueue extends PriorityQueue {
  constructor(given?: Compare | Options, elements?: Iterable<unknown>) {
    super(given, elements, -1);
  }
}

class Queue {
  #elements: unknown[];
  #first = 0;

  constructor(elements: Iterable<unknown> = []) {
    this.#elements = [...elements];
  }

  static fromArray(elements: unknown[]): Queue {
    return new Queue(elements);
  }

  enqueue(element: unknown): this {
    this.#elements.push(element);
    return this;
  }

  dequeue(): unknown {
    if (this.isEmpty()) return null;
    const element = this.#elements[this.#first++];
    if (this.#first > this.size()) [this.#elements, this.#first] = [this.toArray(), 0];
    return element;
  }

  push(element: unknown): this {
    return this.enqueue(element);
  }

  pop(): unknown {
    return this.dequeue();
  }

  front(): unknown {
    return this.isEmpty() ? null : this.#elements[this.#first];
  }

  back(): unknown {
    return this.isEmpty() ? null : this.#elements.at(-1);
  }

  size(): number {
    return this.#elements.length - this.#first;
  }

  isEmpty(): boolean {
    return this.size() === 0;
  }

  clear(): void {
    [this.#elements, this.#first] = [[], 0];
  }

  toArray(): unknown[] {
    return this.#elements.slice(this.#first);
  }
}

/** A queue that is made without arguments cannot tell which version is meant, so the solution's text decides. */
export function siteQueues(unwrapsElements: boolean): Record<string, unknown> {
  wrapsByDefault = unwrapsElements;
  return { PriorityQueue, MinPriorityQueue, MaxPriorityQueue, Queue };
}
