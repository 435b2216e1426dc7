// Cuts the microphone's sound into packets of 16-bit samples, at the phone's own rate.
const PACKET_SECONDS = 0.04;

registerProcessor("packets", class extends AudioWorkletProcessor {
  pcm = new Int16Array(Math.round(PACKET_SECONDS * sampleRate));
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.pcm[this.filled++] = Math.round(32767 * Math.max(-1, Math.min(1, sample)));
      if (this.filled < this.pcm.length) continue;
      // Stamped here, so that a wait in any queue after this shows.
      this.port.postMessage({ at: Date.now(), pcm: this.pcm });
      this.filled = 0;
    }
    return true;
  }
});
