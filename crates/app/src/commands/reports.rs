//! Reports and data issues, for managers. Events: `books`, `catalogue`.

use roshid_documents::Language;
use roshid_till::data_issues::{self, DataIssues};
use roshid_till::files::Download;
use roshid_till::reports::{self, Period, ReportFormat, ReportKind, ReportTable, Summary};

use super::macros::commands;

commands! {
    get_summary(period: Period) -> Summary = |till| reports::get_summary(till, period).await?;
    /// Titles, labels and notes come translated.
    get_report(kind: ReportKind, period: Period, language: Language, limit: usize) -> ReportTable = |till|
        reports::get_report(till, kind, period, language, limit).await?;
    export_report(kind: ReportKind, period: Period, language: Language, format: ReportFormat) -> Download = |till|
        reports::export_report(till, kind, period, language, format).await?;
    list_data_issues() -> DataIssues = |till| data_issues::list_data_issues(till).await?;
    acknowledge_issue(key: String) -> () = |till| data_issues::acknowledge_issue(till, &key).await?;
}
