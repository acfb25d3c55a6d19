// An editable copy of a subset of the shop's settings.
import { untrack } from "svelte";
import { getSession } from "@/features/session/session.svelte";
import { runCommand, type Settings, type SettingsForm } from "@/lib/api";
import { getChangedFields, showToast } from "@/lib/components";
import { t } from "@/lib/i18n";

export class SettingsDraft<Fields extends object> {
  /** The form's controls bind to these. */
  fields: Fields;
  private saved: Fields;

  /** Construct during component initialization. `toForm` converts the changed fields to the command's argument. */
  constructor(
    private readonly toFields: (settings: Settings) => Fields,
    private readonly toForm: (changes: Partial<Fields>) => SettingsForm,
  ) {
    this.saved = $state.raw(toFields(getSession().settings));
    this.fields = $state(toFields(getSession().settings));
    // Applies another till's edits, except to fields with local changes.
    $effect(() => {
      const saved = toFields(getSession().settings);
      untrack(() => this.resetTo(saved, this.changes));
    });
  }

  private get changes(): Partial<Fields> {
    return getChangedFields(this.saved, $state.snapshot(this.fields) as Fields);
  }

  get hasChanges(): boolean {
    return Object.keys(this.changes).length > 0;
  }

  get form(): SettingsForm {
    return this.toForm(this.changes);
  }

  private resetTo(saved: Fields, changes: Partial<Fields> = {}): void {
    this.saved = saved;
    this.fields = { ...structuredClone(saved), ...changes };
  }

  discard(): void {
    this.resetTo(this.saved);
  }

  async save(): Promise<void> {
    if (!this.hasChanges) return;
    await runCommand("save_settings", { form: this.form });
    // The core normalizes the input, so the form resets to the stored values.
    const latestSession = await runCommand("get_session");
    if (latestSession.stage === "open") this.resetTo(this.toFields(latestSession.settings));
    showToast(t("common-saved"));
  }
}
