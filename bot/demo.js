// Added to the simulator's script, so that Enter works as it does in Discord.

// The simulator opens an option's list again once a value is chosen. The next Enter would then
// replace that value with the list's first, and never send the command.
document.addEventListener(
  "click",
  (event) => {
    const option = document.activeElement.dataset.option;
    if (!option || !event.target.closest(".command-suggestion")) return;
    setTimeout(() => {
      const field = document.activeElement;
      if (field.dataset.option !== option) return;
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    });
  },
  { capture: true },
);
