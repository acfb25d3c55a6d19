<!-- @component A file or directory path input, with a picker in the desktop window. -->
<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import { getDesktopApi } from "@/lib/api";
  import { Button, TextField } from "@/lib/components";
  import { t } from "@/lib/i18n";

  let {
    value = $bindable(),
    isDirectory = false,
    hint,
  }: { value: string; isDirectory?: boolean; hint?: string } = $props();
  const desktopApi = getDesktopApi();

  async function openPicker(): Promise<void> {
    value = (await desktopApi?.choosePath(isDirectory)) ?? value;
  }
</script>

{#if desktopApi}
  <Button icon={FolderOpen} large wide data-autofocus onclick={openPicker}>
    {t(isDirectory ? "backups-browse-folder" : "backups-browse-file")}
  </Button>
{/if}
<TextField label={t(isDirectory ? "backups-folder" : "backups-file")} {hint} required bind:value />
