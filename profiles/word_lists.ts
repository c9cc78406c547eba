/** Long lists, written as words with white space between them. */

export const words = (text: string): string[] => text.trim().split(/\s+/);

/** Matches a whole text by any of the patterns. */
export const paths = (patterns: string): RegExp => new RegExp(`^(${words(patterns).join("|")})$`);
