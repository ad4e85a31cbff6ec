// Generated from Rust by `LAGLENS_UPDATE=1 cargo test --lib typescript`. Do not edit.

/**
 * An action as a page shows it.
 */
export type ActionResult = { html: string, text: string, 
/**
 * Each name with its content.
 */
files: Array<[string, string]>, };

/**
 * The same in English and in Chinese.
 */
export type Bilingual<T> = { en: T, zh: T, };

/**
 * One value of a table, or one step of a trail. Its text is never markup.
 */
export type Cell = { 
/**
 * A dash when the value is unknown.
 */
text: string, href: string | null, 
/**
 * A word before the text. It takes the tone, if there is one.
 */
badge: string | null, tone: Tone | null, 
/**
 * The length of a bar under the figure, from 0 to 1.
 */
share: number | null, };

/**
 * Decides how a column is set, and which way it sorts first.
 */
export type ColumnKind = "name" | "word" | "sentence" | "ordinal" | "amount";

/**
 * What can be saved. `dump` is what was read, and `mapping` pairs pseudonyms with real names.
 */
export type Export = "text" | "markdown" | "html" | "html-without-data" | "json" | "csv" | "incidents-csv" | "reply" | "reply-notes" | "dump" | "mapping";

/**
 * A subset of rows or lines that can be asked for by its id.
 */
export type Filter = { id: string, label: string, count: string, };

/**
 * A group as a menu offers it, with the names that settings and actions know it by.
 */
export type GroupChoice = { 
/**
 * Stays the same when the input grows, or is filtered or anonymized.
 */
id: string, label: string, name: string, cluster: string, };

/**
 * The head of a column.
 */
export type Heading = { id: string, title: string, kind: ColumnKind, };

/**
 * A line with its secrets masked, what became of it, and why.
 */
export type InputLine = { number: number, fate: Cell, reason: Array<Piece>, text: string, isTarget: boolean, };

/**
 * The language of a report.
 */
export type Lang = "en" | "zh";

/**
 * How many snapshots an analysis has, and the settings that it used.
 */
export type Overview = { snapshots: number, 
/**
 * With those that a saved report brought.
 */
settings: Array<[string, string]>, };

/**
 * Part of a sentence.
 */
export type Piece = { text: string, 
/**
 * `#field/NAME`, or the address of a tab.
 */
href: string | null, };

/**
 * An error, in both languages so that a switch of language needs no new request.
 */
export type Refusal = { kind: "request" | "limit" | "unrecognised", 
/**
 * The setting or option whose value is wrong.
 */
setting: string | null, 
/**
 * As the command words it.
 */
message: Bilingual<string>, 
/**
 * As the page does.
 */
lines: Bilingual<Array<Array<Piece>>>, };

/**
 * The sections of one view.
 */
export type Screen = { 
/**
 * Its path.
 */
view: string, sections: Array<Section>, };

/**
 * One part of a view, for a host page that gives it an `h2` and the styles of `report.css`.
 */
export type Section = { 
/**
 * Such as `verdict`, `findings`, `incidents`, `charts` or `partitions`. No two sections of a view share one.
 */
id: string, 
/**
 * Plain text.
 */
title: string, 
/**
 * Its links lead to `#` and the path of a [`View`], to `#line/N` or to `#runbook/CODE`.
 */
html: string, };

/**
 * What a snapshot is known by when other input changes its number.
 */
export type SnapshotIdentity = { number: number, source: string, 
/**
 * Of its offsets.
 */
digest: string, };

/**
 * An order of rows, by the id of a column. Unknown values come last either way.
 */
export type Sort = { column: string, isDescending: boolean, };

/**
 * One page of one source.
 */
export type SourcePage = { sources: Array<string>, source: number, 
/**
 * Why there are no lines to show, or nothing.
 */
remark: Array<Piece>, filters: Array<Filter>, lines: Array<InputLine>, page: number, pages: number, };

/**
 * Which lines of the input to give. `filter` is the id of a filter; any other text means every line.
 */
export type SourceQuery = { 
/**
 * A line to mark. It decides the source and the page, unless they are given.
 */
line: number | null, 
/**
 * Its place and its name, since sources come and go. When it is gone, the next is shown from its start.
 */
source: [number, string] | null, filter: string, page: number | null, };

/**
 * The live tables. `view` is the path of a view, and `before` and `after` count snapshots from 0.
 */
export type TableKind = { "kind": "groups" } | { "kind": "partitions", view: string, } | { "kind": "comparison", view: string, before: number, after: number, } | { "kind": "snapshots" } | { "kind": "sources" };

/**
 * One page of a table, with the filter and the order that it was given.
 */
export type TablePage = { summary: string, isSearchable: boolean, filters: Array<Filter>, filter: string, sort: Sort, columns: Array<Heading>, rows: Array<Array<Cell>>, 
/**
 * Which rows of how many these are.
 */
extent: string, page: number, pages: number, };

/**
 * Which page of which table to give. Pages count from 0, and one past the end is the last.
 */
export type TableQuery = { table: TableKind, search: string, 
/**
 * The table's own choice when absent, as is `sort`.
 */
filter: string | null, sort: Sort | null, page: number, pageSize: number, };

/**
 * The colour of a cell.
 */
export type Tone = "critical" | "warning" | "muted";

/**
 * A period to diagnose alone, as the `from` and `until` settings accept it.
 */
export type Zoom = { from: string, until: string, 
/**
 * The path of a view that charts it, when the overview does not.
 */
view: string | null, };
