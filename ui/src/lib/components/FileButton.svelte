<!-- @component A button that opens the file picker and passes the file to `onfile` as base64. -->
<script lang="ts">
  import type { ComponentProps } from "svelte";
  import { encodeBase64, type Download } from "@/lib/api";
  import { t } from "@/lib/i18n";
  import Button from "./Button.svelte";
  import { showToast } from "./notifications.svelte";

  interface Props extends Omit<ComponentProps<typeof Button>, "onclick"> {
    accept?: string;
    /** The core's size limit for this kind of file. A larger file is rejected without being read. */
    maxMegabytes: number;
    onfile: (file: Download) => unknown;
  }

  let { accept, maxMegabytes, onfile, ...restProps }: Props = $props();
  let input: HTMLInputElement;
  let busy = $state(false);

  async function readSelectedFile(): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    busy = true;
    try {
      if (file.size <= maxMegabytes * 2 ** 20) await onfile({ name: file.name, base64: await encodeBase64(file) });
      else showToast(t("common-file-too-large", { name: file.name, megabytes: maxMegabytes }), { tone: "danger" });
    } finally {
      busy = false;
    }
  }

  function openFilePicker(): void {
    // Without this, selecting the same file again fires no change event.
    input.value = "";
    input.click();
  }
</script>

<input bind:this={input} type="file" {accept} hidden onchange={readSelectedFile} />
<Button {busy} onclick={openFilePicker} {...restProps} />
