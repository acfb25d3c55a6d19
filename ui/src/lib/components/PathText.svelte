<!-- @component A file system path, which may wrap at any character. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

<p class="small">{text}</p>

<style>
  p {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-inset);
    overflow-wrap: anywhere;
  }
</style>
