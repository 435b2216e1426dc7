// Opens this phone's microphone, and knows whether it still works.
const FIRST_SOUND_MS = 3000;
const NO_MICROPHONE = {
  NotAllowedError: "This page may not use the microphone. Allow it in the browser's settings for this site, and in the phone's settings for the browser. Then try again.",
  NotFoundError: "This phone has no microphone that the browser can use.",
  NotReadableError: "Something else has the microphone, such as a call. End that, and try again.",
  NotSupportedError: "This browser can't be a microphone. Try a newer Safari or Chrome.",
};
const capture = { context: null, track: null };

const captureWorks = () => capture.track?.readyState === "live" && !capture.track.muted && capture.context.state === "running";
const whyNoMicrophone = (error) => NO_MICROPHONE[error.name] ?? `The microphone would not start (${error.name}). Try again.`;

function setAudioSession(type) {
  if (navigator.audioSession) navigator.audioSession.type = type;
}

// All that needs a tap is begun before the first wait. Gives false if it was closed meanwhile.
async function openCapture(onSound) {
  closeCapture();
  if (!navigator.mediaDevices?.getUserMedia || !window.AudioWorkletNode) throw new DOMException("", "NotSupportedError");
  setAudioSession("play-and-record");
  const context = (capture.context = new AudioContext());
  const isCurrent = () => context === capture.context;
  // Closing the context rejects this, and `captureWorks` tells of any other failure.
  const resume = () => context.resume().catch(() => null);
  resume();
  // The computer compares the phones' levels, and cancels its own voice itself.
  const audio = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const [track] = stream.getAudioTracks();
    if (!isCurrent()) return track.stop() ?? false;
    capture.track = track;
    // With no tap, a browser lets a context run only once the page has the microphone.
    resume();
    await context.audioWorklet.addModule(address("/static/phone-worklet.js"));
    const packets = new AudioWorkletNode(context, "packets", { channelCount: 1, channelCountMode: "explicit" });
    // It puts out silence, but Safari runs only what leads to the speaker.
    (capture.source = context.createMediaStreamSource(stream)).connect(packets).connect(context.destination);
    await new Promise((hasSound) => {
      setTimeout(hasSound, FIRST_SOUND_MS);
      packets.port.onmessage = ({ data }) => {
        hasSound();
        if (isCurrent()) onSound({ ...data, rate: context.sampleRate });
      };
    });
  } catch (error) {
    if (!isCurrent()) return false;
    closeCapture();
    throw error;
  }
  return isCurrent();
}

function closeCapture() {
  capture.track?.stop();
  capture.context?.close();
  Object.assign(capture, { context: null, track: null });
  setAudioSession("playback");
}
