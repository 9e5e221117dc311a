import { Button } from "@fluentui/react-components";
import type { ReactElement, ReactNode } from "react";
import { insert } from "../../excel/actions";
import type { Insertion } from "../../sheets/insert";
import { type Action, usePane } from "../shell/context";
import { Row } from "./layout";

interface ActionButtonProps {
  readonly action: Action;
  readonly primary?: boolean;
  readonly small?: boolean;
  readonly disabled?: boolean;
  readonly children: ReactNode;
}

/** Runs an action through the status bar, and waits while any other runs. */
export function ActionButton(props: ActionButtonProps): ReactElement {
  const { run, busy } = usePane();
  return (
    <Button
      appearance={props.primary ? "primary" : "secondary"}
      size={props.small ? "small" : "medium"}
      disabledFocusable={busy || props.disabled}
      onClick={() => run(props.action)}
    >
      {props.children}
    </Button>
  );
}

interface InsertButtonsProps {
  /** Called on the click. */
  readonly insertion: () => Insertion;
  readonly disabled?: boolean;
}

export function InsertButtons({ insertion, disabled }: InsertButtonsProps): ReactElement {
  return (
    <Row>
      <ActionButton primary disabled={disabled} action={() => insert(insertion(), "selection")}>
        Insert at selection
      </ActionButton>
      <ActionButton disabled={disabled} action={() => insert(insertion(), "sheet")}>
        On a new sheet
      </ActionButton>
    </Row>
  );
}
