<!-- @component A form that runs one `onsubmit` at a time and shows its error inline, preserving the input. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { isApprovalDeclined, toCommandError, type CoreError } from "@/lib/api";
  import ErrorNotice from "./ErrorNotice.svelte";

  interface Props {
    onsubmit: () => unknown;
    id?: string;
    busy?: boolean;
    children: Snippet;
    /** Buttons, rendered below the error. */
    actions?: Snippet<[busy: boolean]>;
  }

  let { onsubmit, id, busy = $bindable(false), children, actions }: Props = $props();
  let error = $state.raw<CoreError>();

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    // A nested dialog's form must not also submit its ancestor form.
    event.stopPropagation();
    if (busy) return;
    busy = true;
    error = undefined;
    try {
      await onsubmit();
    } catch (thrown) {
      const submitError = toCommandError(thrown);
      if (!isApprovalDeclined(submitError)) error = submitError;
    }
    busy = false;
  }
</script>

<form {id} class="stack" onsubmit={handleSubmit}>
  {@render children()}
  {#if error}
    <div {@attach (notice) => notice.scrollIntoView({ block: "nearest" })}><ErrorNotice {error} /></div>
  {/if}
  {@render actions?.(busy)}
</form>
