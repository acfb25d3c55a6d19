// Options for `ExportDialog`.
export const SPREADSHEET_FORMATS = [
  { value: "xlsx", label: "Excel" },
  { value: "csv", label: "CSV" },
] as const;
