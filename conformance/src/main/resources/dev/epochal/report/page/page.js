"use strict";

const players = [...document.querySelectorAll(".player")];
const stepsOf = (player) => [...player.querySelectorAll("ol > li")];
const currentOf = (player) => stepsOf(player).findIndex((step) => step.hasAttribute("aria-current"));
const loopOf = (player) => stepsOf(player).findIndex((step) => step.classList.contains("loop"));

function show(player, index) {
  const steps = stepsOf(player);
  steps.forEach((step, i) => (step.ariaCurrent = i === index ? "step" : null));
  player.querySelectorAll(".frame").forEach((frame, i) => (frame.hidden = i !== index));
  player.querySelector(".back").ariaDisabled = index === 0;
  player.querySelector(".next").ariaDisabled = index === steps.length - 1 && loopOf(player) < 0;
  // Only the list scrolls, so that the page stays where the reader put it.
  const list = steps[index].parentElement;
  list.scrollTop = steps[index].offsetTop - list.clientHeight / 2;
}

// From the last step of a loop, "next" goes back to its first step.
function move(player, by) {
  const index = currentOf(player) + by;
  const target = index === stepsOf(player).length ? loopOf(player) : index;
  if (target >= 0) show(player, target);
}

function heightInView(player) {
  const box = player.getBoundingClientRect();
  return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
}

for (const player of players) {
  player.querySelector(".back").onclick = () => move(player, -1);
  player.querySelector(".next").onclick = () => move(player, 1);
  stepsOf(player).forEach((step, i) => (step.onclick = () => show(player, i)));
  show(player, currentOf(player));
}

// Arrow keys control the story that has the focus, or else the one that is most in view.
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey || players.length === 0) return;
  const focused = document.activeElement.closest(".player");
  const mostInView = players.reduce((a, b) => (heightInView(b) > heightInView(a) ? b : a));
  move(focused && heightInView(focused) > 0 ? focused : mostInView, by);
  event.preventDefault();
});
