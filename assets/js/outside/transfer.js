// Text and files going out of the page, and files coming in.

import { html } from "admg/dom.js";

/** Resolves to whether it worked. @param {string} text */
export async function copy(text) {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  // A lab server on plain HTTP has only the older way.
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}

/** @param {string} name @param {Blob | string} content */
export function download(name, content) {
  // Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
  const url = URL.createObjectURL(new Blob([name.endsWith(".csv") ? "\ufeff" : "", content]));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {Blob} blob @returns {Promise<string>} */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = reject;
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

/**
 * Take files that are dropped on an area, or text that is pasted there.
 * Return a function that asks for a file in a role.
 * @param {HTMLElement} area @param {Setup} limits
 * @param {() => boolean} wantsData
 * @param {(message: Message, file: File) => void} send @param {(message: string) => void} refuse
 */
export function acceptFiles(area, limits, wantsData, send, refuse) {
  /** @param {FileList | File[] | null} files */
  function take(files, asked = "", dropped = false) {
    const [file, other] = files ?? [];
    if (!file) return;
    if (other) return refuse("Open one file at a time.");
    // The server tells data from graphs. Where data is wanted, even "from,to" heads data.
    const table = /\.[ct]sv$/i.test(file.name) && dropped && wantsData();
    const role = asked || (table ? "data" : "");
    const maxBytes = role === "pinned" ? limits.maxBytes : limits.maxDataBytes;
    if (file.size > maxBytes) {
      return refuse(
        `${file.name || "The text"} was not opened: it is over the limit of ${maxBytes / 1e6} MB.`,
      );
    }
    base64Of(file).then(
      (content) => send({ do: "open_file", name: file.name, content, role }, file),
      () => refuse(`${file.name} could not be read.`),
    );
  }

  const input = html("input", { type: "file" });
  input.addEventListener("change", () => {
    take(input.files, input.name);
    input.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    area.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take(event.dataTransfer.files, "", true);
    });
  }
  area.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const [target] = event.composedPath();
    if (!text || target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
      return;
    take([new File([text], "")]);
  });
  return (/** @type {string} */ role) => {
    input.name = role;
    input.click();
  };
}
