/** A record as a relational field shows it. */
export interface Link {
  id: number;
  name: string;
  /** Set for the value of a reference field. */
  model?: string;
}
