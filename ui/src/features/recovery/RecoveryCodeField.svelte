<!-- @component The input for a recovery code. -->
<script lang="ts">
  import { autofocus, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let { value = $bindable() }: { value: string } = $props();
</script>

<TextField
  label={t("recovery-code")}
  hint={t("recovery-code-hint")}
  inputmode="numeric"
  required
  bind:value
  {@attach autofocus}
/>
