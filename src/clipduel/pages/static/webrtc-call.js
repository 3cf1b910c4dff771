// The direct call between the two sides. The creator always offers and the opponent answers, so offers never collide.
// A call that fails is replaced by a new one, with a new id.

// The browser gives up on most attempts sooner. This is for one that gets no answer, or no candidate to try.
const ATTEMPT_SECONDS = 45;
// A disconnected call often mends itself within moments.
const RECONNECT_SECONDS = 3;
const now = () => performance.now() / 1000;

export class WebRtcCall {
  // This side's offer or answer, for the studio to send through the site.
  signal = null;
  #connection = null;
  #callId = null;
  #peerTab = null;
  #candidatesAdded = 0;
  #retryAt = 0;
  #downSince = null;

  constructor({ isCaller, connectSeconds, onStream, onChange }) {
    Object.assign(this, { isCaller, connectSeconds, onStream, onChange });
  }

  // "idle" with nobody to call, "connecting", "connected", or "unavailable" while it goes on trying.
  get state() {
    if (this.#connection?.connectionState === "connected") return "connected";
    if (this.#downSince === null) return "idle";
    return now() - this.#downSince < this.connectSeconds ? "connecting" : "unavailable";
  }

  // Takes the next step, given the studio's status from the site.
  async update(camera, { peer, ice_servers: iceServers }) {
    if (peer.tab !== this.#peerTab) this.hangUp();
    this.#peerTab = peer.tab;
    // A side that cannot reach the site may still be on the call.
    if (peer.presence === "away" && this.state === "connected") return;
    if (peer.presence !== "present") return this.hangUp();
    if (this.state !== "connected") this.#downSince ??= now();
    if (this.isCaller) await this.#offer(camera, iceServers, peer.signal);
    else if (peer.signal && peer.signal.call_id !== this.#callId) await this.#answer(camera, iceServers, peer.signal);
    if (peer.signal?.call_id !== this.#callId || !this.#connection?.remoteDescription) return;
    for (const { candidate, sdp_mid: sdpMid } of peer.signal.candidates.slice(this.#candidatesAdded)) {
      this.#candidatesAdded += 1;
      this.#connection.addIceCandidate({ candidate, sdpMid }).catch(console.warn);
    }
  }

  hangUp() {
    this.#close();
    [this.#downSince, this.#retryAt] = [null, 0];
  }

  #close() {
    this.#connection?.close();
    this.#connection = this.#callId = this.signal = null;
    this.#candidatesAdded = 0;
  }

  async #offer(camera, iceServers, answer) {
    if (this.state !== "connected" && now() >= this.#retryAt) {
      this.#retryAt = now() + ATTEMPT_SECONDS;
      const connection = this.#open(crypto.randomUUID(), camera, iceServers);
      // Without a microphone of its own, this side must still hear the other.
      if (!camera.getAudioTracks().length) connection.addTransceiver("audio", { direction: "recvonly" });
      await this.#describe(connection);
    } else if (answer?.call_id === this.#callId && this.#connection?.signalingState === "have-local-offer") {
      await this.#connection.setRemoteDescription({ type: "answer", sdp: answer.sdp });
    }
  }

  async #answer(camera, iceServers, offer) {
    const connection = this.#open(offer.call_id, camera, iceServers);
    await connection.setRemoteDescription({ type: "offer", sdp: offer.sdp });
    await this.#describe(connection);
  }

  #open(callId, camera, iceServers) {
    this.#close();
    this.#callId = callId;
    const connection = (this.#connection = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" }));
    for (const track of camera.getTracks()) connection.addTrack(track, camera);
    connection.ontrack = ({ streams: [stream] }) => this.onStream(stream);
    connection.onconnectionstatechange = () => {
      const isConnected = connection.connectionState === "connected";
      const hasDropped = !isConnected && this.#downSince === null;
      if (hasDropped || connection.connectionState === "failed") this.#retryAt = now() + RECONNECT_SECONDS;
      this.#downSince = isConnected ? null : (this.#downSince ?? now());
      this.onChange();
    };
    return connection;
  }

  async #describe(connection) {
    const signal = { call_id: this.#callId, candidates: [] };
    connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) signal.candidates.push({ candidate: candidate.candidate, sdp_mid: candidate.sdpMid });
    };
    await connection.setLocalDescription();
    if (connection === this.#connection) this.signal = Object.assign(signal, { sdp: connection.localDescription.sdp });
  }
}
