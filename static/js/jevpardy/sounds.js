// Short synthesised cues. Each is a list of [hertz, seconds].
import { verdictOf } from "./screen.js";

const CUES = {
  open: [[880, 0.09]],
  buzz: [[330, 0.06], [440, 0.1]],
  right: [[523, 0.09], [659, 0.09], [784, 0.2]],
  wrong: [[196, 0.14], [147, 0.26]],
  nobody: [[262, 0.1], [262, 0.1]],
};
const button = document.getElementById("mute");

let audio;
let muted = localStorage.getItem("muted") === "yes";

export function toggleMute() {
  muted = !muted;
  localStorage.setItem("muted", muted ? "yes" : "no");
  button.textContent = label();
}

export function play(state) {
  const cue = CUES[{ racing: "open", answering: "buzz", rebound: "wrong", reveal: verdictOf(state) }[state.phase]];
  // Browsers allow no sound until the person has touched the page.
  if (!cue || muted || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  let at = audio.currentTime;
  for (const [frequency, seconds] of cue) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.01, at + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop((at += seconds));
  }
}

const label = () => (muted ? "Sound off" : "Sound on");
button.textContent = label();
button.addEventListener("click", toggleMute);
