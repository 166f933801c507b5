// What the server tells the page. printkit/app/preview/game.py and describe.py make these.

export interface Card {
  /** Stays with the card, whatever happens to its name or its place. */
  key: string;
  /** A digest of all that is typed on it. */
  sign: string;
  id: string;
  name: string;
  type: string;
  count: number;
  pile: string;
  piece: boolean;
  hasBack: boolean;
  /** Width over height. */
  shape: number;
  text: string;
  typed: Record<string, string>;
  inherited: Record<string, string>;
  /** The ids of the cards that it refers to. */
  names: string[];
  /** Why it cannot be edited here. */
  locked: string | null;
  source: number | null;
  markup: boolean;
}

export interface Field {
  key: string;
  name: string;
  label: string;
  kind: string;
  choices: string[];
  types: string[];
}

export interface Game {
  name: string;
  slug: string;
  color: string;
  file: string;
  hasDeckFile: boolean;
  isInstalled: boolean;
  rules: string | null;
  types: { name: string; color: string }[];
  fields: Field[];
  values: Record<string, string>;
  symbols: string[];
  keywords: string[];
  icons: string[];
  fonts: string[];
  settings: Record<string, any>;
  look: { name: string; about: string; isBundled: boolean; settings: any[]; values: Record<string, any> };
  files: string[];
  sources: { file: string; isLink: boolean }[];
  language: string;
  languages: string[];
  marks: string[];
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "notice";
  message: string;
  hint: string | null;
  card: string | null;
  place: string;
  path: string | null;
  line: number | null;
  excerpt: string;
  related: string[];
  keys?: string[];
  fix?: { file: string; line: number; column: number; old: string; new: string } | null;
}

/** Something that was typed and is not saved yet. */
export interface Entry {
  kind: "card" | "setting" | "text" | "box" | "translation";
  /** What the file held when the typing began. */
  from: any;
  to: string;
  [where: string]: any;
}

export interface Refusal {
  errors: Finding[];
  canForce?: boolean;
}

export interface Store {
  isReady: boolean;
  isOnline: boolean;
  isNarrow: boolean;
  edition: number;
  /** Goes up whenever a file of the deck changes. */
  changes: number;
  catalogue: any;
  game: Game;
  cards: Card[];
  byKey: Map<string, Card>;
  findings: Finding[];
  broken: Finding[];
  stale: boolean;
  checking: boolean;
  history: { undo: string | null; redo: string | null };
  route: Record<string, string>;
  selected: string[];
  unsaved: Map<string, Entry>;
  refusals: Map<string, Refusal>;
  saving: Set<string>;
  busy: number;
  home: string;
  texts: Map<string, string>;
  boxes: { of: string; list: any[] };
  translations: Map<string, string>;
  toast: { text: string; isError?: boolean; hint?: string; action?: [string, () => unknown] } | null;
  dialog: ((props: { close: () => void }) => unknown) | null;
}
