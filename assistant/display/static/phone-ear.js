// Plays what the computer has rendered for this seat. The browser's own voices are never used, as they may go online.
const ear = { context: null, isWorn: false, playing: new Set(), playsUntil: 0 };

const earWorks = () => ear.isWorn && ear.context.state === "running";

// It needs a tap.
function wakeEar() {
  // Otherwise an iPhone's silent switch would mute it.
  if (!capture.context) setAudioSession("playback");
  return (ear.context ??= new AudioContext()).resume();
}

function playInTurn(samples, rate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(ear.context, { buffer });
  const start = Math.max(ear.context.currentTime, ear.playsUntil);
  source.connect(ear.context.destination);
  source.onended = () => ear.playing.delete(source);
  source.start(start);
  ear.playing.add(source);
  ear.playsUntil = start + buffer.duration;
}

function playSpeech({ pcm, rate }) {
  if (!earWorks() || document.hidden) return;
  const bytes = Uint8Array.from(atob(pcm), (letter) => letter.charCodeAt(0));
  playInTurn(Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768), rate);
}

// A plain note, which gives nothing away if it comes out of the loudspeaker.
function playTestSound() {
  wakeEar();
  const rate = 22050, length = 0.6 * rate;
  playInTurn(Float32Array.from({ length }, (_, at) => 0.25 * Math.sin((Math.PI * at) / length) * Math.sin((2 * Math.PI * 660 * at) / rate)), rate);
}

function hush() {
  for (const source of ear.playing) source.stop();
  ear.playing.clear();
  ear.playsUntil = 0;
}
