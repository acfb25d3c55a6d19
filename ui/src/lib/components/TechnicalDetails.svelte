<!-- @component Error codes and other diagnostic text, collapsed under "Details". -->
<script lang="ts">
  import { t } from "@/lib/i18n";

  let { text }: { text: string } = $props();
</script>

<details class="small muted">
  <summary>{t("common-details")}</summary>
  <p lang="en">{text}</p>
</details>

<style>
  summary {
    width: fit-content;
    /* A full-size touch target that occupies one line of layout. */
    margin: -10px 0;
    padding: 12px var(--space-4) 12px 0;
    outline-offset: -6px;
    cursor: pointer;
  }

  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
