import Papa from 'papaparse';

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A table that a spreadsheet in this locale opens in columns, with no cell taken for a formula. */
export function toCsv(rows: string[][], locale: string): string {
  // Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
  const delimiter = (0.5).toLocaleString(locale).includes(',') ? ';' : ',';
  return BYTE_ORDER_MARK + Papa.unparse(rows, { delimiter, quotes: true, escapeFormulae: true });
}
