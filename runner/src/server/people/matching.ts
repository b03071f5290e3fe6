/** Which account each row of a roster means. Whatever could be someone else's is left for the teacher to settle. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import { memo } from '../../storage/memo.ts';
import { idKey, nameKey } from '../../submissions/roster/roster.ts';
import { sharesName } from '../../submissions/roster/titles.ts';
import { type Account, caseless } from '../store/accounts.ts';
import type { Identifier, KeptIdentifier } from '../store/identifiers.ts';
import type { RosterRow } from './roster-rows.ts';

/** The teacher's word on the row with this id: its account's name, or null for none. */
export interface Choice {
  id: string;
  account: string | null;
}

export interface Match {
  row: RosterRow;
  /** Set only if it is sure. */
  account?: Account;
  by?: 'id' | 'name' | 'hand';
  /** Whom the row may mean, if that is in doubt. */
  candidates: Account[];
  /** The identifiers to keep if the match is acted on. */
  learned: KeptIdentifier[];
}

type Finding = Pick<Match, 'account' | 'by' | 'candidates'>;

interface Known {
  account: Account;
  /** Without a kind, it is the account's name, which may have come from anywhere. */
  kind?: Identifier['kind'];
  value: string;
}

/** Numbers this short are often only a position in a list, so another list gives them to others. */
const SHORT_NUMBER = /^\d{1,5}$/;

function fullNameOf({ name, fullName }: Account): string {
  return fullName === name ? '' : fullName;
}

/** Two identifiers of one form that differ are likely two people's. */
function formOf({ kind = 'school', value }: Pick<Known, 'kind' | 'value'>): string {
  return `${kind} ${value.includes('@') ? 'address' : /\d{3}|^\d+$/.test(value) ? 'number' : 'word'}`;
}

function grouped<Item, Key>(items: Item[], keyOf: (item: Item) => Key): (key: Key) => Item[] {
  const groups = groupBy(items, keyOf);
  return (key) => groups.get(key) ?? [];
}

function sure(account: Account | undefined, by: Match['by']): Finding {
  return { account, by, candidates: [] };
}

class Matcher {
  private readonly accounts: Map<number, Account>;
  private readonly kept: Map<string, KeptIdentifier>;
  private readonly knownLike: (key: string) => Known[];
  private readonly knownOf: (account: Account) => Known[];
  private readonly accountsCalled: (key: string) => Account[];
  private readonly rowsCalled: (key: string) => RosterRow[];
  private readonly nameKeys = new Map<string, string>();

  constructor(rows: RosterRow[], accounts: Account[], kept: KeptIdentifier[]) {
    this.accounts = new Map(accounts.map((account) => [account.id, account]));
    this.kept = new Map(kept.map((one) => [`${one.kind} ${one.value}`, one]));
    const known = kept.flatMap(({ userId, kind, value }): Known[] => {
      const account = this.accounts.get(userId ?? 0);
      return account && kind !== 'name' ? [{ account, kind, value }] : [];
    });
    const keptOf = grouped(known, ({ account }) => account);
    for (const account of accounts) {
      const value = account.name.replace(/^#/, '');
      if (!keptOf(account).some((one) => one.value === value)) known.push({ account, value });
    }
    this.knownLike = grouped(known, ({ value }) => idKey(value));
    this.knownOf = grouped(known, ({ account }) => account);
    this.accountsCalled = grouped(accounts, ({ fullName }) => this.keyOf(fullName));
    this.rowsCalled = grouped(rows, ({ fullName }) => this.keyOf(fullName));
  }

  private keyOf(name: string): string {
    return memo(this.nameKeys, name, () => nameKey(name));
  }

  /** A row without identifiers is remembered by its name, unless it has a namesake. */
  private handlesOf({ identifiers, fullName }: RosterRow): Identifier[] {
    const value = this.keyOf(fullName);
    return identifiers.length === 0 && value && this.rowsCalled(value).length === 1
      ? [{ kind: 'name', value }]
      : identifiers;
  }

  remembered(row: RosterRow): Finding | undefined {
    const kept = this.handlesOf(row).flatMap(({ kind, value }) => this.kept.get(`${kind} ${value}`) ?? []);
    const owners = new Set(kept.map(({ userId }) => userId));
    if (owners.size !== 1 || !kept.some(({ settled }) => settled)) return undefined;
    return sure(this.accounts.get(kept[0].userId ?? 0), 'hand');
  }

  /** A changed name is believed unless it is another account's, or another row has the old one. */
  private isCredible(row: RosterRow, { kind, value }: Identifier, known: Known): boolean {
    const [given, own] = [row.fullName, fullNameOf(known.account)];
    const isExact = value === known.value || (value.includes('@') && caseless(value) === caseless(known.value));
    if (!given || !own) return isExact && (known.kind ?? kind) === kind;
    if (this.keyOf(given) === this.keyOf(own)) return true;
    if (!isExact) return false;
    if (value.includes('@')) return true;
    const isDistinctive = !SHORT_NUMBER.test(value);
    if (known.kind === kind && (isDistinctive || kind === 'canvas')) return true;
    if (this.accountsCalled(this.keyOf(given)).length + this.rowsCalled(this.keyOf(own)).length > 0) return false;
    return known.kind ? known.kind === kind : isDistinctive || sharesName(given, own);
  }

  byIdentifier(row: RosterRow): Finding {
    const hits = row.identifiers.flatMap((identifier) => {
      const alike = this.knownLike(idKey(identifier.value));
      const exact = alike.filter(({ value }) => value === identifier.value);
      return (exact.length > 0 ? exact : alike).map((known) => ({
        account: known.account,
        isCredible: this.isCredible(row, identifier, known),
      }));
    });
    const accountsIn = (some: typeof hits): Account[] => [...new Set(some.map(({ account }) => account))];
    const credible = accountsIn(hits.filter(({ isCredible }) => isCredible));
    return credible.length === 1 ? sure(credible[0], 'id') : { candidates: accountsIn(hits) };
  }

  /** `isNumberedAnew` says that an account may be named by a participant number, which contradicts no other id. */
  byName(row: RosterRow, doubted: Account[], isFree: (account: Account) => boolean, isNumberedAnew: boolean): Finding {
    const key = this.keyOf(row.fullName);
    const namesakes = key ? this.accountsCalled(key).filter(isFree) : [];
    const candidates = [...new Set([...namesakes, ...doubted.filter(isFree)])];
    if (namesakes.length !== 1 || candidates.length !== 1) return { candidates };
    const [account] = namesakes;
    const forms = row.identifiers.map(formOf);
    const isContradicted = this.knownOf(account).some(
      (known) =>
        (known.kind || (fullNameOf(account) && !(isNumberedAnew && /^\d+$/.test(known.value)))) &&
        forms.includes(formOf(known)),
    );
    // A row with nothing but a name may be that of a namesake who is matched already.
    const isAmbiguous = forms.length === 0 && this.accountsCalled(key).length > 1;
    return isContradicted || isAmbiguous ? { candidates } : sure(account, 'name');
  }

  learned(row: RosterRow, account: Account | undefined, settled: boolean): KeptIdentifier[] {
    const userId = account?.id ?? null;
    if (settled) return this.handlesOf(row).map((handle) => ({ ...handle, userId, settled }));
    // An id that has only lost its zeros in this file may be another student's.
    const isNew = ({ kind, value }: Identifier): boolean =>
      !this.kept.has(`${kind} ${value}`) &&
      !this.knownLike(idKey(value)).some((known) => known.account === account && known.value !== value);
    return account ? row.identifiers.filter(isNew).map((one) => ({ ...one, userId, settled })) : [];
  }
}

export interface MatchInput {
  rows: RosterRow[];
  /** The students' accounts. */
  accounts: Account[];
  kept: KeptIdentifier[];
  choices: Choice[];
  isNumberedAnew: boolean;
}

function chosenAccounts({ rows, accounts, choices }: MatchInput): Map<string, Account | undefined> {
  const [ids, named] = [new Set(rows.map(({ id }) => id)), new Map(accounts.map((one) => [one.name, one]))];
  const taken = new Set<string>();
  for (const { id, account } of choices) {
    if (!ids.has(id)) throw new InputError(`the roster has no student "${id}"`);
    if (account === null) continue;
    if (!named.has(account)) throw new InputError(`there is no student's account called "${account}"`);
    if (taken.has(account)) throw new InputError(`"${account}" is chosen for two rows`);
    taken.add(account);
  }
  return new Map(choices.map(({ id, account }) => [id, named.get(account ?? '')]));
}

/** Goes from the surest evidence to the weakest. No account goes to two rows. */
export async function matchRows(input: MatchInput): Promise<Match[]> {
  const { rows, accounts, kept, isNumberedAnew } = input;
  const matcher = new Matcher(rows, accounts, kept);
  const chosen = chosenAccounts(input);
  const findings = new Map<RosterRow, Finding>();
  const taken = new Set<Account>();
  const contested = new Set<RosterRow>();
  const round = async (find: (row: RosterRow) => Finding | undefined): Promise<void> => {
    await nextTurn();
    const open = rows.filter((row) => !findings.get(row)?.by && !contested.has(row));
    const found = open.flatMap((row) => {
      const finding = find(row);
      return finding ? [{ row, finding }] : [];
    });
    const claims = grouped(found, ({ finding }) => finding.account);
    const doubted = new Set(found.flatMap(({ finding }) => finding.candidates));
    for (const { row, finding } of found) {
      const { account, by } = finding;
      const isContested =
        account && (taken.has(account) || claims(account).length > 1 || (by === 'name' && doubted.has(account)));
      if (isContested) contested.add(row);
      findings.set(row, isContested ? { candidates: [account] } : finding);
    }
    for (const { account } of findings.values()) if (account) taken.add(account);
  };
  await round((row) => (chosen.has(row.id) ? sure(chosen.get(row.id), 'hand') : undefined));
  await round((row) => matcher.remembered(row));
  await round((row) => matcher.byIdentifier(row));
  await round((row) =>
    matcher.byName(row, findings.get(row)?.candidates ?? [], (one) => !taken.has(one), isNumberedAnew),
  );
  return rows.map((row) => {
    const finding = findings.get(row) as Finding;
    return { row, ...finding, learned: matcher.learned(row, finding.account, chosen.has(row.id)) };
  });
}
