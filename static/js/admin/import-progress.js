// Follows an import's job, and loads the page again when there is more to report.

const PAUSE_MS = 700;

async function follow(box) {
  try {
    const { busy, state, stage, fraction } = await (await fetch(box.dataset.progress)).json();
    if (!busy || state !== box.dataset.state) return location.reload();
    box.querySelector("progress").value = fraction;
    if (stage) box.querySelector("#stage").textContent = stage;
  } catch {
    // The server may be restarting; the job carries on without this page.
  }
  setTimeout(follow, PAUSE_MS, box);
}

document.querySelectorAll("[data-progress]").forEach(follow);
