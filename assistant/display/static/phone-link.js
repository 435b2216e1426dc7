// Claims this seat, and keeps a connection to the computer: a WebSocket, or POSTs where that is refused.
// phones/packets.py reads what it sends.
const MODES = { off: 0, open: 1, muted: 2, unheld: 3, held: 4, failed: 5, stopped: 6 };
const HEADER_BYTES = 16;
const STALE_MS = 1000;
const OPENING_MS = 3000;
const ANSWER_MS = 5000;
const LONGEST_POST = 100_000;
// Over POST each request costs the computer far more than its sound does.
const BETWEEN_POSTS_MS = 80;

function packetOf({ mode, isWorn }, { at, rate, pcm } = { at: Date.now(), rate: 48000, pcm: [] }) {
  const packet = new DataView(new ArrayBuffer(HEADER_BYTES + 2 * pcm.length));
  packet.setFloat64(0, at, true);
  packet.setUint32(8, rate, true);
  packet.setUint16(12, pcm.length, true);
  packet.setUint8(14, MODES[mode]);
  packet.setUint8(15, isWorn | (document.hidden << 1));
  new Int16Array(packet.buffer, HEADER_BYTES).set(pcm);
  return packet;
}

class SeatLink {
  // One attempt at a connection. Whatever comes back from an earlier one is ignored.
  #attempt = null;
  #timer = null;

  // `seat` is given if it comes back by itself, and not by a tap.
  constructor(on, { token = localStorage.getItem(`seat ${view}`) ?? "", seat = "" } = {}) {
    Object.assign(this, { on, token, seat, isUp: false, downSince: Date.now() });
    this.#connect(false);
  }

  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#attempt?.socket?.close();
    if (this.isUp) this.downSince = Date.now();
    this.isUp = false;
    this.#attempt = null;
  }

  #retry(why = "") {
    this.#hangUp();
    this.#after(RECONNECT_MS, () => this.#connect(false));
    this.on.down(why);
  }

  #refused(why) {
    this.#hangUp();
    this.on.refused(why);
  }

  async #connect(usesPost) {
    this.#hangUp();
    const attempt = (this.#attempt = { waiting: [] });
    this.#after(ANSWER_MS, () => this.#retry());
    const body = JSON.stringify({ at: Date.now(), token: this.token, resumes: this.seat });
    const answer = await fetch(address("/phone/claim"), { method: "POST", body }).catch(() => null);
    const text = await answer?.text().catch(() => "");
    if (attempt !== this.#attempt) return;
    if (!text || answer.status >= 500) return this.#retry(answer?.status === 503 ? text : "");
    if (!answer.ok) return this.#refused(text);
    ({ token: this.token, seat: this.seat, link: attempt.link } = JSON.parse(text));
    localStorage.setItem(`seat ${view}`, this.token);
    if (usesPost) return this.#opened(attempt);
    const fallBack = () => attempt === this.#attempt && this.#connect(true);
    this.#after(OPENING_MS, fallBack);
    try {
      attempt.socket = new WebSocket(`wss://${location.host}${this.#address("/phone/sound")}`);
    } catch {
      return fallBack();
    }
    attempt.socket.onopen = () => this.#opened(attempt);
    attempt.socket.onmessage = ({ data }) => this.#take(attempt, JSON.parse(data));
    attempt.socket.onclose = () => (attempt.isOpen ? attempt === this.#attempt && this.#retry() : fallBack());
  }

  #address(path, extra = {}) {
    return address(path, { link: this.#attempt.link, ...extra });
  }

  #opened(attempt) {
    if (attempt !== this.#attempt) return;
    attempt.isOpen = true;
    this.#after(ANSWER_MS, () => this.#retry());
    this.on.opened();
  }

  #take(attempt, messages) {
    for (const message of messages) {
      if (attempt !== this.#attempt) return;
      if (message.type === "end") return message.text ? this.#refused(message.text) : this.#retry();
      this.#after(ANSWER_MS, () => this.#retry());
      this.isUp = true;
      this.seat = message.seat ?? this.seat;
      this.on.message(message);
    }
  }

  // Sound that can't go now is thrown away, since a late command is worse than none.
  send(state, sound) {
    const attempt = this.#attempt;
    if (!attempt?.isOpen || (sound && Date.now() - sound.at > STALE_MS)) return;
    const packet = packetOf(state, sound);
    if (!attempt.socket) {
      attempt.waiting.push(packet);
      while (attempt.waiting.reduce((sum, one) => sum + one.byteLength, 0) > LONGEST_POST) attempt.waiting.shift();
      this.#post(attempt);
    } else if (attempt.socket.readyState === WebSocket.OPEN && !(sound && attempt.socket.bufferedAmount > 2 * sound.rate)) {
      attempt.socket.send(packet);
    }
  }

  dropWaitingSound() {
    if (this.#attempt) this.#attempt.waiting = [];
  }

  async #post(attempt) {
    if (attempt.isPosting || attempt !== this.#attempt || !attempt.waiting.length) return;
    attempt.isPosting = true;
    const rest = new Promise((then) => setTimeout(then, BETWEEN_POSTS_MS));
    const packets = attempt.waiting.splice(0).flatMap((one) => [...new Uint8Array(one.buffer)]);
    const answer = await fetch(this.#address("/phone/sound"), { method: "POST", body: new Uint8Array(packets) }).catch(() => null);
    const messages = answer?.ok && (await answer.json().catch(() => null));
    this.#take(attempt, messages || [{ type: "end" }]);
    await rest;
    attempt.isPosting = false;
    this.#post(attempt);
  }

  // Gives the earphone's rate, or nothing if the computer did not answer.
  async tryEarphone(state, pace) {
    if (!this.isUp) return;
    const answer = await fetch(this.#address("/phone/earphone", { pace }), { method: "POST", body: packetOf(state) }).catch(() => null);
    return answer?.ok && (await answer.json()).rate;
  }

  // Tells the computer that this is no accident.
  giveUp() {
    const attempt = this.#attempt, goodbye = packetOf({ mode: "stopped", isWorn: false });
    if (attempt?.socket?.readyState === WebSocket.OPEN) attempt.socket.send(goodbye);
    else if (attempt?.link) navigator.sendBeacon(this.#address("/phone/sound"), goodbye);
    this.#hangUp();
  }
}
