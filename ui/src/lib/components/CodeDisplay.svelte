<!-- @component A large, selectable code, such as a pairing code. -->
<script lang="ts">
  let { label, code }: { label: string; code: string } = $props();
</script>

<output class="numeric" aria-label={label}>{code}</output>

<style>
  output {
    padding: var(--space-4) var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-inset);
    font-size: var(--text-2xl);
    font-weight: 650;
    text-align: center;
    -webkit-user-select: all;
    user-select: all;
  }
</style>
