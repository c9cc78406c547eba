/** What we read of Odoo 8's widgets, and the globals that lead there. */
import type { SearchInput, Suggestion } from "../legacy/autocomplete.ts";
import type { ArchNode, Widget } from "../legacy/widget.ts";

type Class<Instance> = new () => Instance;
type Classes<Instances> = { [Name in keyof Instances]: Class<Instances[Name]> };
type Context = Record<string, unknown>;
/** The empty option has the key `false`. */
export type Selection = [key: string | number | false, label: string][];

/** A field's type, with what the server sends for it. */
export type ServerValue =
  | { type: "integer" | "float" | "monetary"; value?: number | false }
  | { type: "many2one"; value?: number | [id: number, name?: string] | false }
  | { type: "datetime" | "binary" | "html"; value?: string | false }
  | { type: "char" | "text" | "date" | "selection" | "reference"; value?: string | number | false }
  | { type: "boolean"; value?: boolean }
  | { type: "one2many"; value: unknown }
  | { type: "many2many"; value: unknown };

interface DataSet {
  model: string;
  /** A line that is not saved yet has a string for its id. */
  ids: (number | string)[];
  size(): number;
  /** Has the view's search, once that has been evaluated. */
  _sort?: string[];
  group_by?: string[];
  _model: { _domain: unknown[]; _context: Record<string, unknown> };
  /** The x2many field whose lines these are. */
  child_name?: string;
}

/** The view's methods are known by identity: they are the callbacks of the sidebar's items. */
interface View extends Widget {
  dataset: DataSet;
  editor?: ListView["editor"];
  on_button_delete?: unknown;
  on_button_duplicate?: unknown;
  do_delete_selected?: unknown;
  on_sidebar_export?: unknown;
}

export interface FormView extends View {
  model: string;
  datarecord: { id?: number | string | false; display_name?: string };
  fields: Record<string, FieldWidget>;
  fields_order: string[];
  fields_view: { arch: ArchNode; view_id?: number };
  get(name: "actual_mode"): "view" | "edit" | "create";
  get(name: "display_invalid_fields"): boolean;
  is_action_enabled(action: string): boolean;
}

/** The mutexes that a form, or an editable list, holds while it applies a change. */
export type Mutexes = Record<string, { def: { state(): string } } | undefined>;

export interface FieldWidget extends Widget {
  name: string;
  string: string;
  view: FormView;
  field: { type: string; string: string; selection?: Selection; digits?: number[] };
  node: { attrs: { widget?: string; placeholder?: string } };
  options: { clickable?: boolean };
  $label?: ArrayLike<HTMLElement>;
  get(name: "required" | "readonly" | "effective_readonly" | "effective_invisible"): boolean | undefined;
  get(name: "values"): Selection | undefined;
  get(name: "records"): [id: number, name: string][] | undefined;
  get(name: "value"): unknown;
  get_value(): unknown;
  is_valid(): boolean;
  // Only some widgets have the rest.
  $input?: ArrayLike<HTMLElement>;
  $cleditor?: { doc?: Document };
  $translate?: ArrayLike<HTMLElement>;
  /** The record of a reference. */
  m2o?: FieldMany2One;
  /** The files of a list of attachments. */
  data?: Record<number, { name?: string; filename?: string } | undefined>;
  dataset?: DataSet;
  digits?: number[];
  display_value?: Record<string, string>;
  password?: boolean;
  selection?: Selection | { folded: Selection; unfolded: Selection };
}

/** A field that searches records as one types. */
export interface CompletionField extends FieldWidget {
  field: FieldWidget["field"] & { relation: string };
  build_domain(): unknown;
  build_context(): unknown;
}

export interface FieldMany2One extends CompletionField {
  $input: SearchInput;
  $drop_down?: ArrayLike<HTMLElement>;
  /** Set while the input holds text that names no record. */
  floating: boolean;
  get_displayed(): string | undefined;
}

export interface FieldMany2ManyTags extends CompletionField {
  /** From 9 on it has a many2one in place of `$text`. */
  many2one?: FieldMany2One;
  $text: ArrayLike<HTMLInputElement>;
  search_result: Suggestion[];
  get: ((name: "value") => number[]) & FieldWidget["get"];
}

/** The classes under `openerp.web.form`. */
export interface FormWidgets {
  FieldMany2ManyTags: FieldMany2ManyTags;
  FieldMany2One: FieldMany2One;
  FieldRadio: FieldWidget & { selection: Selection };
  FieldStatus: FieldWidget & { selection: { folded: Selection; unfolded: Selection } };
  WidgetButton: Widget & { node: { attrs: { name?: string; special?: string } } };
}

export interface ListRecord {
  get(name: "id"): number | string | false | undefined;
  get(name: `${string}__display`): string | undefined;
  get(name: string): unknown;
  toForm(): { data: object };
}

export interface ListColumn {
  /** The field's name. */
  id: string;
  tag: string;
  type: string;
  string: string;
  widget?: string;
  digits?: number[];
  modifiers_for(data: object): { readonly?: boolean; required?: boolean; invisible?: boolean };
}

/** The records of a list. Those of its groups are in `_proxies`. */
export interface Collection {
  records: ListRecord[];
  _proxies: Record<string, Collection>;
}

export interface ListView extends View {
  records: Collection;
  columns: ListColumn[];
  visible_columns?: ListColumn[];
  grouped: boolean;
  groups: { datagroup?: { domain?: unknown[]; context?: Record<string, unknown> } };
  _limit?: number;
  /** The page from 0 up to Odoo 9, and the first row from 1 after. */
  page?: number;
  current_min?: number;
  fields_view: { arch: ArchNode };
  editable(): string | boolean | undefined;
  editor?: { form: FormView; record: { id?: number | string | false }; is_editing(): boolean };
}

export interface KanbanView extends View {
  /** The second from 9 on. */
  group_by?: string | null;
  group_by_field?: string;
}

export interface KanbanColumn extends Widget {
  title: string;
  /** The second from 9 on. */
  value?: unknown;
  id?: unknown;
  folded?: boolean;
  $records?: ArrayLike<Element>;
  state?: { folded: boolean };
  dataset: DataSet;
}

/** The classes under `openerp.web_kanban`. */
export interface KanbanWidgets {
  KanbanView: KanbanView;
  KanbanGroup: KanbanColumn;
  KanbanRecord: Widget & { id: number | string; values: Record<string, { value: string | false } | undefined> };
}

interface Sidebar extends Widget {
  items: Record<string, { callback?: unknown }[]>;
  getParent(): View | undefined;
}

interface Action {
  name?: string;
  menu_id?: number | null;
}

export interface WebClient extends Widget {
  menu: { menu_click(id: number): void };
  action_manager: {
    /** From 9 on it holds the action as `action_descr`. */
    inner_action: Action & { action_descr?: Action } | null;
    /** A view manager, or without `views` a client action. */
    inner_widget:
      | Widget & {
        dataset?: DataSet;
        active_view?: string | { type: string };
        views?: Record<string, { controller?: View }>;
      }
      | null;
    do_action(action: object, options: { clear_breadcrumbs: boolean }): void;
  };
}

export interface Web {
  FormView: Class<FormView>;
  ListView: Class<ListView>;
  Sidebar: Class<Sidebar>;
  Model: new (model: string) => { call<T>(method: string, args: unknown[]): PromiseLike<T> };
  form: Classes<FormWidgets> & { compute_domain(domain: unknown[], fields: object): boolean };
  pyeval: { eval(type: "domain", source: unknown): unknown[]; eval(type: "context", source: unknown): Context };
  _t: { (text: string): string; database: { parameters: { decimal_point: string } } };
  format_value(value: Date, field: { type: string }): string;
}

export interface Globals {
  openerp: {
    client: WebClient;
    session: { user_context: Context };
    web: Web;
    /** Missing where that module is not installed, and without its classes until it has started. */
    web_kanban?: Partial<Classes<KanbanWidgets>>;
  };
}

export interface Core {
  form_widget_registry: { get<T>(name: string): T };
  form_tag_registry: { get<T>(name: string): T };
  _t: Web["_t"];
}
