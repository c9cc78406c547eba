/** What we read of the models behind the search, pivot, graph and calendar views. */
import type { DateTime, Model } from "./model.ts";

/** A searchable field, filter, grouping or favourite. */
export interface SearchModelItem {
  id: number;
  type: string;
  description: string;
  name?: string;
  fieldName?: string;
  fieldType?: string;
  isActive: boolean;
  /** The periods of a date filter, or the intervals of a grouping by date. */
  options?: { id: string; description: string; isActive: boolean }[];
  defaultIntervalId?: string;
  defaultGeneratorId?: string;
  defaultGeneratorIds?: string[];
}

export type SearchField = SearchModelItem & { type: "field"; fieldName: string };

export interface Facet {
  title?: string;
  values: string[];
  separator: string;
}

export interface SearchModel {
  facets: Facet[];
  searchMenuTypes: Set<string>;
  searchItems: Record<number, SearchModelItem>;
  getSearchItems<Item extends SearchModelItem>(matches: (item: SearchModelItem) => item is Item): Item[];
  getSearchItems(matches: (item: SearchModelItem) => boolean): SearchModelItem[];
}

/** `isLeaf` is set while nothing is shown below it, and `isFolded` if there is a level to show. */
export interface PivotCell {
  title: string;
  isLeaf?: boolean;
  isFolded?: boolean;
}

export interface PivotModel extends Model {
  metaData: {
    activeMeasures: string[];
    /** Such as `date:month`. */
    fullRowGroupBys: string[];
    fullColGroupBys: string[];
    fields: Record<string, { string: string }>;
  };
  hasData(): boolean;
  getTable(): {
    /** One row for each level of grouping, and a last one of measures. */
    headers: (PivotCell & { width: number; height: number })[][];
    rows: (PivotCell & { indent: number; subGroupMeasurements: { value?: number | boolean }[] })[];
  };
}

export interface GraphModel extends Model {
  metaData: { measure: string; measures: Record<string, { string: string }>; mode: string; cumulated?: boolean };
  data: { labels?: string[]; datasets?: { label?: string; data: number[] }[] } | null;
}

export interface CalendarModel extends Model {
  scale: string;
  rangeStart: DateTime;
  rangeEnd: DateTime;
  canEdit: boolean;
  meta: { resModel: string; scale: string; scales: string[]; fieldMapping: { date_start: string; date_stop?: string } };
  load(params: { date: DateTime; scale?: string }): Promise<void>;
  records: Record<number, { id: number; title: string; start: DateTime; end: DateTime; isAllDay: boolean }>;
}
