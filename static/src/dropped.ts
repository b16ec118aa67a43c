// Reading the files and folders that are dropped or picked. The engine has no part in it, as it may be out of reach.

type Named = [path: string, file: File];

async function filesIn(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath, file]];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Named[][]];
  // A reader gives a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter((each) => !each.isFile || each.name.endsWith(".mlir")).map(filesIn))));
  }
}

/** Unlike `file.text()`, a reader goes by a byte-order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsText(file);
  });
}

async function read(found: Promise<Named[]>[], limit: number): Promise<[string, string][]> {
  const files = (await Promise.all(found)).flat();
  if (files.length === 0) throw new Error("The folder has no .mlir file.");
  if (files.reduce((size, [, file]) => size + file.size, 0) > limit) {
    const subject = files.length === 1 ? `${files[0]?.[1].name} is` : "The files are";
    throw new Error(`${subject} past the input limit of ${limit >> 20} MiB.`);
  }
  const texts: [string, string][] = [];
  for (const [path, file] of files) texts.push([path, await textOf(file)]);
  return texts;
}

/** Each path with its text. It must be called during the drop event. */
export function droppedFiles(transfer: DataTransfer, limit: number): Promise<[string, string][]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item): Promise<Named[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : Promise.resolve(file ? [[file.name, file]] : []);
  });
  return read(found, limit);
}

/** The same for the files of a picker. */
export function pickedFiles(files: FileList, limit: number): Promise<[string, string][]> {
  return read([Promise.resolve([...files].map((file) => [file.name, file]))], limit);
}
