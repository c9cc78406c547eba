/** Replaces control characters, so that text from Odoo or a file cannot send escape sequences to the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, " ");
