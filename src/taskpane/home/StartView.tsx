import type { ReactElement } from "react";
import { usePane } from "../shell/context";
import { Section } from "../ui/layout";
import { PickList } from "../ui/PickList";
import { GROUPS, VIEWS } from "../views";

export default function StartView(): ReactElement {
  const { open } = usePane();
  return (
    <>
      {GROUPS.map((group) => (
        <Section key={group} title={group}>
          <PickList
            label={group}
            items={VIEWS.slice(1).filter((view) => view.group === group)}
            onPick={(view) => open(view.id)}
          />
        </Section>
      ))}
    </>
  );
}
