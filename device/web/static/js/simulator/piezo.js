// Sounds what the simulated piezo does, a moment later, so that a late message keeps its rhythm.

const VOLUME = 0.04;
const LATER_S = 0.06;
const FADE_S = 0.002;

export class Piezo {
  #switch;
  #voice;
  #heardUpToMs = null;
  #boxToAudioS = -Infinity;

  constructor(soundSwitch) {
    this.#switch = soundSwitch;
    soundSwitch.addEventListener("change", () => this.#hush());
    // Browsers allow sound only once the user has done something.
    for (const event of ["pointerup", "keydown"]) addEventListener(event, () => this.#wake());
  }

  /** `changes` are the latest [at_ms, hz], by the box's clock. 0 Hz is silence. */
  play(changes) {
    const fresh = changes.filter(([atMs]) => atMs > (this.#heardUpToMs ?? Infinity));
    this.#heardUpToMs = changes.at(-1)?.[0] ?? -Infinity;
    if (!this.#switch.checked || this.#voice?.audio.state !== "running") return;
    const { audio, pitch, volume } = this.#voice;
    for (const [atMs, hz] of fresh) {
      const lead = atMs / 1000 + this.#boxToAudioS - audio.currentTime;
      if (lead < 0 || lead > 10 * LATER_S) {
        this.#hush();
        this.#boxToAudioS = audio.currentTime + LATER_S - atMs / 1000;
      }
      const when = atMs / 1000 + this.#boxToAudioS;
      if (hz) pitch.setValueAtTime(hz, when);
      volume.setTargetAtTime(hz ? VOLUME : 0, when, FADE_S);
    }
  }

  stop() {
    this.#heardUpToMs = null;
    this.#hush();
  }

  #hush() {
    this.#voice?.pitch.cancelScheduledValues(0);
    this.#voice?.volume.cancelScheduledValues(0).setValueAtTime(0, this.#voice.audio.currentTime);
  }

  #wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (!this.#voice) {
      const audio = new AudioContext();
      const oscillator = new OscillatorNode(audio, { type: "square" });
      const amplifier = new GainNode(audio, { gain: 0 });
      oscillator.connect(amplifier).connect(audio.destination);
      oscillator.start();
      this.#voice = { audio, pitch: oscillator.frequency, volume: amplifier.gain };
    }
    this.#voice.audio.resume();
  }
}
