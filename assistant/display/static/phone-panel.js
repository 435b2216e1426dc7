// The microphone's large button and the earphone's switch: what they do, and what they say.
const PULSE_MS = 250;
// A screen reader's double tap is over as soon as it has begun. A press that short stays down until the next.
const SHORT_PRESS_MS = 300;
const LATCHED_MS = 20_000;
const GIVE_UP_MS = 10 * 60_000;
const TROUBLES = {
  down: "This phone has lost the computer, and is trying again. The computer's own microphone still listens.",
  stalled: "The microphone has stopped. Press the large button to start it again.",
  silent: "This phone sends only silence. A call or another app may have its microphone.",
  drifting: "This phone's sound is out of step, so it is not being used. If that lasts, stop the microphone and start it again.",
};
const LABELS = { off: "Use this phone as my microphone", open: "Mute", muted: "Unmute", unheld: "Hold to talk", held: "Talking", failed: "Start the microphone again" };
const STATES = { off: "The microphone is off.", open: "This phone is listening.", muted: "Muted. No sound leaves this phone.", unheld: "No sound leaves this phone until you hold the button.", failed: "This phone is not listening." };
const phone = { link: null, isOn: false, isStarting: false, isMuted: false, isHeld: false, mayMend: true, trouble: "", warning: "", sendsSince: Infinity, pressedAt: 0 };

const holdsToTalk = () => byId("holds").checked;

function modeNow() {
  if (!phone.isOn) return "off";
  if (phone.isMuted) return "muted";
  if (!captureWorks()) return "failed";
  return holdsToTalk() ? (phone.isHeld ? "held" : "unheld") : "open";
}

const phoneState = () => ({ mode: modeNow(), isWorn: earWorks() });
const sendsSound = ({ mode }) => mode === "open" || mode === "held";
const needsMending = () => modeNow() === "failed" || (phone.trouble === "stalled" && modeNow() === "open");

function setText(id, text) {
  if (byId(id).textContent !== text) keepingPlace(() => (byId(id).textContent = text), true);
}

function showPhone() {
  const mode = needsMending() ? "failed" : modeNow();
  const trouble = phone.isStarting ? "" : mode === "failed" ? "stalled" : phone.trouble;
  const alert = [phone.warning, TROUBLES[trouble]].filter(Boolean).join(" ");
  if (alert && alert !== byId("phone-alert").textContent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
  setText("phone-alert", alert);
  setText("speak", phone.isStarting ? "Starting" : LABELS[mode]);
  // It says nothing new while the button is held, or a screen reader would talk into the request.
  const state = mode === "off" ? STATES.off : !phone.link?.isUp ? "Connecting." : trouble ? STATES.failed : STATES[mode] ?? STATES.unheld;
  setText("phone-state", phone.isStarting ? "Starting. If the phone asks, allow the microphone." : state);
  byId("microphone").dataset.mode = mode;
  byId("stop-microphone").disabled = !(phone.isOn || phone.isStarting);
  byId("sleeps").hidden = !phone.link || page.wakeLock?.released === false;
  for (const button of all("[data-pace]")) button.disabled = !ear.isWorn;
  byId("worn").checked = ear.isWorn;
}

// After any change, and four times a second.
function syncPhone() {
  const state = phoneState(), isSending = sendsSound(state);
  phone.sendsSince = isSending ? Math.min(phone.sendsSince, Date.now()) : Infinity;
  if (!isSending) phone.link?.dropWaitingSound();
  if (phone.link && !phone.isOn && !phone.isStarting && !ear.isWorn) {
    phone.link.giveUp();
    Object.assign(phone, { link: null, trouble: "" });
  }
  phone.link?.send(state);
  page.holdsSeat = Boolean(phone.link);
  // A reload takes the microphone up again as it was, but never the earphone.
  const kept = phone.isOn && phone.link?.seat && { seat: phone.link.seat, token: phone.link.token, isMuted: phone.isMuted, holds: holdsToTalk(), at: Date.now() };
  if (!phone.isStarting) sessionStorage.setItem(`microphone ${view}`, JSON.stringify(kept || null));
  showPhone();
}

// A packet that began before the microphone was opened is not sent either.
function onSound(sound) {
  const state = phoneState(), began = sound.at - (1000 * sound.pcm.length) / sound.rate;
  if (sendsSound(state) && began >= phone.sendsSince) phone.link?.send(state, sound);
}

function onMessage(message) {
  if (message.type === "sound") return playSpeech(message);
  if (message.type === "hush") return hush();
  // A new context takes up the hardware's new rate.
  if (message.trouble === "drifting" && phone.trouble !== "drifting" && !phone.hasDrifted) {
    phone.hasDrifted = true;
    startMicrophone();
  }
  if (phone.waitsToConnect) phone.warning = "";
  Object.assign(phone, { trouble: message.trouble, waitsToConnect: false });
  if (phone.wantsSample) tryEarphone("same");
  showPhone();
}

function stopAll(warning) {
  hush();
  ear.isWorn = false;
  phone.warning = warning;
  stopMicrophone();
}

function joinTable(before) {
  phone.link ??= new SeatLink({
    opened: syncPhone,
    message: onMessage,
    refused: stopAll,
    down(why) {
      if (Date.now() - phone.link.downSince > GIVE_UP_MS) return stopAll("The computer has been gone for ten minutes, so the microphone is off.");
      Object.assign(phone, why ? { warning: why, waitsToConnect: true, trouble: "" } : { trouble: "down" });
      showPhone();
    },
  }, before);
}

async function startMicrophone(before) {
  if (phone.isStarting) return;
  Object.assign(phone, { isStarting: true, mayMend: false, isHeld: false });
  const opening = openCapture(onSound);
  syncPhone();
  try {
    if (!(await opening)) return;
    Object.assign(phone, { isOn: true, trouble: "" });
    joinTable(before);
  } catch (error) {
    phone.warning = whyNoMicrophone(error);
  }
  phone.isStarting = false;
  syncPhone();
}

function stopMicrophone() {
  closeCapture();
  Object.assign(phone, { isOn: false, isStarting: false, isMuted: false, isHeld: false, hasDrifted: false });
  syncPhone();
}

function hold(isHeld) {
  clearTimeout(phone.latch);
  phone.isHeld = isHeld;
  syncPhone();
}

function latch() {
  hold(true);
  phone.latch = setTimeout(hold, LATCHED_MS, false);
}

function pressDown(event) {
  phone.isHandled = modeNow() === "unheld" || modeNow() === "held";
  if (!phone.isHandled) return;
  phone.pressedAt = phone.isHeld ? 0 : event.timeStamp;
  hold(!phone.isHeld);
}

function letGo(event) {
  if (phone.pressedAt) event.type.endsWith("up") && event.timeStamp - phone.pressedAt < SHORT_PRESS_MS ? latch() : hold(false);
  phone.pressedAt = 0;
}

function pressLargeButton(event) {
  // A finger's click follows its press. A screen reader may send a click alone.
  const wasHandled = phone.isHandled && event.timeStamp - phone.letGoAt < SHORT_PRESS_MS;
  phone.isHandled = false;
  if (wasHandled || phone.isStarting) return;
  phone.warning = "";
  if (!phone.isOn || needsMending()) return startMicrophone();
  if (holdsToTalk()) return phone.isHeld ? hold(false) : latch();
  Object.assign(phone, { isMuted: !phone.isMuted, mayMend: true });
  syncPhone();
}

async function tryEarphone(pace) {
  phone.wantsSample = !phone.link?.isUp;
  const rate = await phone.link?.tryEarphone(phoneState(), pace);
  if (rate) setText("pace", `${rate} words a minute.`);
}

async function wearEarphone() {
  phone.warning = "";
  ear.isWorn = true;
  await wakeEar();
  if (!ear.isWorn) return;
  joinTable();
  syncPhone();
  tryEarphone("same");
}

function takeEarphoneOff(why = "") {
  hush();
  if (ear.isWorn && why) phone.warning = `${why}, so the earphone is off. If you still wear it, switch it on again.`;
  ear.isWorn = phone.wantsSample = false;
  syncPhone();
}

function pulse() {
  if (phone.isOn && captureWorks()) phone.mayMend = true;
  // Once for each failure, since it may make the phone ask for permission again.
  if (modeNow() === "failed" && phone.mayMend && !document.hidden) startMicrophone();
  if (phone.link) syncPhone();
}

addEventListener("visibilitychange", () => {
  hush();
  phone.mayMend = true;
  // A hidden page is not told of an earphone that is pulled out.
  if (document.hidden) hold(false);
  else takeEarphoneOff("The page was hidden");
});

addEventListener("DOMContentLoaded", () => {
  const button = byId("speak"), isPressingKey = ({ key }) => key === " " || key === "Enter";
  button.addEventListener("click", pressLargeButton);
  button.addEventListener("pointerdown", (event) => {
    pressDown(event);
    if (phone.isHandled) button.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerup", "pointercancel", "blur", "keyup"]) {
    button.addEventListener(type, (event) => {
      if (type === "keyup" && !isPressingKey(event)) return;
      phone.letGoAt = event.timeStamp;
      letGo(event);
    });
  }
  button.addEventListener("keydown", (event) => {
    if (!isPressingKey(event)) return;
    if (!event.repeat) pressDown(event);
    if (phone.isHandled || event.repeat) event.preventDefault();
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  byId("holds").addEventListener("change", () => {
    phone.isMuted = !holdsToTalk() && phone.isOn;
    hold(false);
  });
  byId("stop-microphone").addEventListener("click", () => {
    phone.warning = "";
    stopMicrophone();
    button.focus();
  });
  byId("worn").addEventListener("change", ({ target }) => (target.checked ? wearEarphone() : takeEarphoneOff()));
  byId("test-sound").addEventListener("click", playTestSound);
  for (const one of all("[data-pace]")) one.addEventListener("click", () => tryEarphone(one.dataset.pace));
  navigator.mediaDevices?.addEventListener("devicechange", () => takeEarphoneOff("This phone's sound devices have changed"));
  setInterval(pulse, PULSE_MS);
  const before = JSON.parse(sessionStorage.getItem(`microphone ${view}`));
  if (before && Date.now() - before.at < GIVE_UP_MS) {
    byId("holds").checked = before.holds;
    phone.isMuted = before.isMuted;
    startMicrophone(before);
  }
  showPhone();
});
