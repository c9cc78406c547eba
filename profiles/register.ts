/** What a profile tells of the Point of Sale, beyond the form that its order is read as. */
import type { Link } from "./link.ts";

export interface OrderLine {
  key: string;
  /** Its name has the attributes that were chosen. */
  product: Link;
  qty: number;
  price: number;
  discount: number;
  total: number;
  /** Left out for a product that is not tracked. */
  lots?: string[];
  isSelected: boolean;
}

export interface Payment {
  key: string;
  method: Link;
  amount: number;
}

/** An order as the browser holds it. */
export interface Order {
  key: string;
  /** Set once the server has it. */
  id?: number;
  /** The number on its receipt. */
  reference: string;
  /** Finds it among the server's `pos.order`. */
  domain: unknown[];
  isPaid: boolean;
  partner: Link | null;
  table?: string;
  toInvoice: boolean;
  total: number;
  tax: number;
  due: number;
  lines: OrderLine[];
  payments: Payment[];
}

/** A list of products or customers to pick from. */
export interface Picker {
  /** The one that was asked for, if it shows. */
  item?: Element;
  search?: Element;
  text: string;
  /** Each widens the list: to all categories, and to what only the server has. Enter may stand for the second. */
  allCategories?: Element;
  searchMore?: Element;
  /** Takes the chosen one away, and leaves the list without a choice. */
  unselect?: Element;
  close?: Element;
}

/** A product, whose card may stand for all the variants of its template. */
export interface Variant {
  id: number;
  templateId: number;
  siblings: number[];
}

/** The dialog that asks for lots or serial numbers. */
export interface LotDialog {
  input?: Element;
  remove: Element[];
  /** Where a typed lot has to be picked: those that exist, and the entry that makes a new one. */
  options?: { name: string; el: Element }[];
  confirm?: Element;
}

/** The records that the Point of Sale offers. */
export const PRODUCTS = [["available_in_pos", "=", true], ["sale_ok", "=", true]];
