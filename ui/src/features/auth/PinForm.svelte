<!-- @component Selects a staff member and reads their PIN, by keyboard or touch. -->
<script lang="ts">
  import { getSession } from "@/features/session/session.svelte";
  import { toCommandError, type CoreError, type StaffId, type StaffView } from "@/lib/api";
  import { autofocus, Button, ErrorNotice, Form, Keypad, RadioGroup, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  /** Longer input is a barcode scan, which must not count as a failed attempt. */
  const MAX_PIN_LENGTH = 12;

  interface Props {
    staff: StaffView[];
    /** The initial selection. */
    defaultStaffId?: StaffId | null;
    submitLabel: string;
    onsubmit: (staff: StaffId, pin: string) => Promise<unknown>;
  }

  let { staff, defaultStaffId, submitLabel, onsubmit }: Props = $props();
  let selectedId = $state<StaffId>();
  let error = $state.raw<CoreError>();
  let pin = $state("");
  let input = $state<HTMLInputElement>();
  const member = $derived(staff.find(({ id }) => id === (selectedId ?? defaultStaffId)) ?? staff[0]);

  async function handleSubmit(): Promise<void> {
    const enteredPin = pin;
    pin = "";
    input?.focus();
    error = undefined;
    if (enteredPin.length > MAX_PIN_LENGTH) {
      error = { code: "BAD_PIN", subject: null, detail: `PIN length ${enteredPin.length} exceeds ${MAX_PIN_LENGTH}` };
      return;
    }
    if (!member || !enteredPin) return;
    try {
      await onsubmit(member.id, enteredPin);
    } catch (thrown) {
      error = toCommandError(thrown);
    }
  }

  function handleKeydown(event: KeyboardEvent): void {
    if (!member || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    const step = event.key === "ArrowDown" ? 1 : -1;
    const nextMember = staff[staff.indexOf(member) + step] ?? member;
    selectStaff(nextMember.id);
  }

  function selectStaff(id: StaffId | undefined): void {
    selectedId = id;
    error = undefined;
    pin = "";
    input?.focus();
  }
</script>

<Form onsubmit={handleSubmit}>
  <div class="two-columns">
    <!-- The error is beside the keypad, so that the keys never shift. -->
    <div class="left stack">
      <div class="staff-list grow">
        <RadioGroup
          label={t("lock-who")}
          value={member?.id}
          options={staff.map(({ id, name, role }) => ({ value: id, label: name, hint: t(`role-${role}`) }))}
          onchange={selectStaff}
        />
      </div>
      <ErrorNotice {error} />
    </div>
    <div class="stack">
      <TextField
        label={t("lock-pin")}
        kind="pin"
        large
        hint={getSession().demo ? t("lock-demo-pin") : undefined}
        data-autofocus
        onkeydown={handleKeydown}
        bind:value={pin}
        bind:input
        {@attach autofocus}
      />
      <Keypad bind:value={pin} decimal={false} />
      <Button type="submit" variant="primary" large>{submitLabel}</Button>
    </div>
  </div>
</Form>

<style>
  .two-columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: var(--space-5);
  }

  /* The keypad determines the height, regardless of the number of staff. */
  .left {
    height: 0;
    min-height: 100%;
  }

  .staff-list {
    overflow-y: auto;
  }
</style>
