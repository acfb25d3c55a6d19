// Synthesized feedback sounds. The audio context is suspended after the last one, so that an idle till uses no CPU.

/** Each note is [frequency in Hz, start in seconds, duration in seconds]. */
const SOUNDS = {
  added: [[1568, 0, 0.07]],
  unknown: [
    [660, 0, 0.12],
    [440, 0.15, 0.22],
  ],
  prompt: [
    [1175, 0, 0.07],
    [1175, 0.11, 0.07],
  ],
  error: [[220, 0, 0.25]],
} as const;

const VOLUME = 0.2;
/** Longer than the gap between one customer's items, because resuming the audio device has latency. */
const SUSPEND_DELAY_MS = 5000;

let audioContext: AudioContext | undefined;
let suspendTimer: ReturnType<typeof setTimeout> | undefined;

function scheduleNotes(name: keyof typeof SOUNDS): void {
  const context = (audioContext ??= new AudioContext());
  // A missing audio device is not an error.
  context.resume().catch(() => undefined);
  for (const [frequency, start, duration] of SOUNDS[name]) {
    const startTime = context.currentTime + start;
    const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
    const envelope = new GainNode(context, { gain: VOLUME });
    envelope.gain.setTargetAtTime(0, startTime + duration * 0.7, duration / 10);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(startTime);
    oscillator.stop(startTime + duration);
  }
  clearTimeout(suspendTimer);
  suspendTimer = setTimeout(() => context.suspend().catch(() => undefined), SUSPEND_DELAY_MS);
}

/** Plays after the next paint, so that opening the audio device never delays rendering. */
export function playSound(name: keyof typeof SOUNDS): void {
  if ("AudioContext" in window) requestAnimationFrame(() => setTimeout(scheduleNotes, 0, name));
}
