export function saveRecording(code: string, content: BlobPart) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = `${code}.fray`;
  link.click();
  // Some browsers read it only once the player has said where it goes.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
