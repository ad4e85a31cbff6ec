// Files and text in and out of the browser: drops, downloads and the clipboard.

import type { NamedBlob } from "./state/input.js";

type Folder = FileSystemDirectoryHandle & { values(): AsyncIterable<Folder | FileSystemFileHandle> };

async function filesInHandle(handle: Folder | FileSystemFileHandle, parent = ""): Promise<NamedBlob[]> {
  const name = parent + handle.name;
  if (handle.kind === "file") return [{ name, blob: await handle.getFile() }];
  const lists: NamedBlob[][] = [];
  for await (const child of handle.values()) lists.push(await filesInHandle(child, `${name}/`));
  return lists.flat();
}

async function filesInEntry(entry: FileSystemEntry): Promise<NamedBlob[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder is listed in batches.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(filesInEntry))).flat();
    children.push(...batch);
  }
}

/** Chromium cannot list entries for a page opened from disk, and other browsers have no handles. */
async function filesIn(item: DataTransferItem & { getAsFileSystemHandle?(): Promise<Folder> }): Promise<NamedBlob[]> {
  const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return blob ? [{ name: blob.name, blob }] : [];
  return item.getAsFileSystemHandle ? filesInHandle(await item.getAsFileSystemHandle()) : filesInEntry(entry);
}

export function chosenFiles(files: FileList | null): NamedBlob[] {
  return [...(files ?? [])].map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));
}

export async function droppedFiles(transfer: DataTransfer): Promise<NamedBlob[]> {
  return (await Promise.all([...transfer.items].map(filesIn))).flat();
}

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
