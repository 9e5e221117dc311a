import { Button, makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { type DragEvent, type ReactElement, useRef, useState } from "react";
import { Note } from "./layout";

const useStyles = makeStyles({
  zone: {
    display: "grid",
    justifyItems: "center",
    gap: "6px",
    padding: "16px 12px",
    textAlign: "center",
    borderRadius: tokens.borderRadiusLarge,
    border: `1px dashed ${tokens.colorNeutralStrokeAccessible}`,
  },
  over: { backgroundColor: tokens.colorBrandBackground2 },
});

interface FilePickerProps {
  /** The button's text, such as "Choose usage files". */
  readonly label: string;
  readonly hint?: string;
  /** Such as ".csv,.xlsx". */
  readonly accept: string;
  readonly multiple?: boolean;
  readonly disabled?: boolean;
  readonly onFiles: (files: File[]) => void;
}

/** A button that is also a place to drop files. */
export function FilePicker(props: FilePickerProps): ReactElement {
  const { label, hint, accept, multiple, disabled, onFiles } = props;
  const styles = useStyles();
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  function take(files: FileList | null): void {
    if (!disabled && files?.length) onFiles([...files].slice(0, multiple ? undefined : 1));
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  }

  return (
    <div
      className={mergeClasses(styles.zone, over && styles.over)}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <Button disabledFocusable={disabled} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <Note>{hint ?? `or drop ${multiple ? "them" : "it"} here`}</Note>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          take(target.files);
          // Otherwise choosing the same file again raises no event.
          target.value = "";
        }}
      />
    </div>
  );
}

/** Excel for Mac may ignore this, so offer another way where there is one. */
export function download(fileName: string, content: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href: url, download: fileName }).click();
  // The browser reads the blob after the click has returned.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
